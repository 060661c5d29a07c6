#include "judge/blame.h"

#include <fmt/format.h>

#include <cerrno>

#include "base/text.h"

namespace mlassay {
namespace {

using Cause = std::optional<std::string>;

std::string needs_network(const std::string& what) {
    return fmt::format(
        "it needs the network ({}), which the sandbox closes: fetch that first, or pass it in with a generator", what);
}

std::string needs_file(const std::string& what) {
    return fmt::format("it needs a file that is missing ({}): put the file there", what);
}

/// Whether the failure is one that the obstacle could have led to.
bool may_explain(const Obstacle& obstacle, const Evidence& evidence) {
    const Trace& trace = evidence.trace;
    // A function that is given its inputs is unlikely to depend on what its module could not load.
    if (obstacle.at_import && evidence.target.form != Target::Form::module &&
        (evidence.target.is_annotated() || evidence.was_answered))
        return false;
    if (trace.exceptions.empty()) return obstacle.kind == "network" || obstacle.kind == "service";
    const std::string& message = trace.exceptions[0].message;
    const bool lacks_value =
        contains_any(message, {"None", "!_src.empty()", "!ssize.empty()"}) || evidence.raised("UnboundLocalError");
    if (obstacle.kind == "none") return lacks_value;
    if (obstacle.kind == "mode") return trace.deliberate;
    if (obstacle.kind != "empty") return lacks_value || !evidence.raised("NameError");
    const bool divides_by_count =
        evidence.raised("ZeroDivisionError") &&
        (!evidence.target.is_annotated() || contains(evidence.source_line(evidence.deepest_frame().place), "len("));
    const bool is_empty =
        evidence.raised("IndexError") || evidence.raised("StopIteration") || divides_by_count ||
        contains_any(message, {"empty", "at least", "unpack", "num_samples", "No objects", "size 0", "0 sample"});
    return lacks_value || trace.deliberate || (is_empty && !evidence.was_answered);
}

Cause of_obstacles(const Evidence& evidence) {
    const Trace& trace = evidence.trace;
    const auto obstacle = std::find_if(trace.obstacles.rbegin(), trace.obstacles.rend(),
                                       [&](const Obstacle& one) { return may_explain(one, evidence); });
    if (obstacle == trace.obstacles.rend()) return std::nullopt;
    if (obstacle->kind == "network") return needs_network(obstacle->subject);
    if (obstacle->kind == "service") {
        return fmt::format("it calls {}, for which mlassay has no answers: test the code around that call on its own",
                           obstacle->subject);
    }
    const std::string failure = summary_of(trace.exceptions[0]);
    if (obstacle->kind == "mode")
        return fmt::format("it fails ({}) after {}, which does nothing in the sandbox", failure, obstacle->subject);
    return fmt::format("it fails ({}) and needs {}, which it found missing: provide that", failure, obstacle->subject);
}

/// Native libraries and wrappers keep the system's words, but not always its error number.
Cause of_exception(const Exception& exception, bool is_projects_own) {
    const std::string& text = exception.message;
    const std::string summary = summary_of(exception);
    const auto is_a = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::any_of(names, [&](std::string_view name) { return has(exception.classes, name); });
    };
    const int number = exception.error_number;
    if (is_a({"gaierror", "URLError", "ConnectionError", "OfflineModeIsEnabled", "LocalEntryNotFoundError"}))
        return needs_network(summary);
    if (number == EACCES || number == EPERM || number == EXDEV || number == EROFS || number == ELOOP ||
        contains_any(text, {"Permission denied", "readonly database"})) {
        return fmt::format(
            "the sandbox refused it ({}): it allows no socket, no write to an absolute path or a very large folder, "
            "and no native write to a large file",
            summary);
    }
    if (number == ENOSPC || number == EFBIG)
        return fmt::format("its scratch space ran out ({}): free some, or set TMPDIR", summary);
    if (is_a({"FileNotFoundError"}) || contains(text, "No such file or directory")) return needs_file(summary);
    const bool says_absent = contains_any(text, {"not found", "not exist", "No file", "No such file", "nable to open",
                                                 "annot open", "ailed to open", "rror opening"});
    const bool is_about_file =
        is_a({"OSError", "NotFoundError", "LibsndfileError"}) ||
        contains_any(ascii_lower(text), {"file", "checkpoint", is_projects_own ? "directory" : "dataset"});
    if (says_absent && is_about_file && !is_a({"KeyError", "AttributeError", "NameError"})) return needs_file(summary);
    if (is_projects_own) return std::nullopt;
    if (is_a({"CalledProcessError"}))
        return fmt::format("a program that it starts failed, perhaps because of the sandbox ({})", summary);
    if (number == ENOTTY || number == ENXIO)
        return fmt::format("it needs a terminal ({}): keep that out of the code under test", summary);
    if (contains(text, "environment variable") && contains_any(text, {"not set", "expected"}))
        return fmt::format("it needs an environment variable ({}): set it", summary);
    if (contains_any(text, {"support for mps", "MPS backend", "not compiled with XPU", "not compiled with CUDA",
                            "no NVIDIA driver", "No CUDA GPUs", "torch.cuda.is_available() is False",
                            "NVIDIA driver on your system"})) {
        return fmt::format("it needs a GPU ({}): run mlassay on a machine with one", summary);
    }
    if (contains_any(text, {"no display name", "connect to display", "cannot connect to X"}))
        return "it needs a display: keep the window out of the code under test";
    return std::nullopt;
}

Cause of_stub(const Evidence& evidence) {
    const Trace& trace = evidence.trace;
    const auto names_stub = [](const Exception& exception) {
        return has(exception.classes, "StubError") ||
               contains_any(exception.message, {"MlassayStub", "catching classes that do not inherit"});
    };
    if (!evidence.target.has_world() || trace.deliberate || std::ranges::none_of(trace.exceptions, names_stub))
        return std::nullopt;
    return fmt::format("a stub can't do what {} asks of it: install what was stubbed, or give --fixture",
                       evidence.deepest_frame().place.text());
}

Cause of_process_inputs(const Evidence& evidence) {
    const Trace& trace = evidence.trace;
    const Frame frame = evidence.deepest_frame();
    if (evidence.raised("KeyError") &&
        (trace.library_file.ends_with("/os.py") || trace.library_file == "<frozen os>")) {
        return fmt::format("it needs the environment variable {}: set it", trace.exceptions[0].message);
    }
    const std::string line = evidence.source_line(frame.place);
    const bool lacks_input = evidence.raised("ValueError") || evidence.raised("IndexError");
    if (evidence.raised("ZeroDivisionError") && contains(line, "device_count"))
        return "it needs a GPU: run mlassay on a machine with one";
    if ((evidence.raised("EOFError") && contains(trace.exceptions[0].message, "reading a line")) ||
        (lacks_input && contains(line, "stdin"))) {
        return "it reads standard input: move the code after `input()` into a function, and annotate that";
    }
    const bool is_parser_exit =
        evidence.raised("SystemExit") &&
        contains_any(trace.library_file, {"argparse", "optparse", "click", "absl", "typer", "fire"});
    if (is_parser_exit || (lacks_input && contains(line, "argv"))) {
        return "it needs command-line arguments: give them defaults, or annotate the function that takes them";
    }
    const Outline* outline = evidence.index.outline(frame.place.file);
    const auto is_here = [&](const LineRange& check) { return check.holds(frame.place.line); };
    if (!evidence.target.has_world() && (trace.deliberate || trace.exit_status) && outline != nullptr &&
        std::ranges::any_of(outline->environment_checks, is_here)) {
        return fmt::format("its own check of the machine failed at {}{}: provide what it looks for", frame.place.text(),
                           trace.exceptions.empty() ? "" : " (" + summary_of(trace.exceptions[0]) + ")");
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> outside_cause(const Evidence& evidence) {
    const Trace& trace = evidence.trace;
    if (!trace.missing_package.empty()) {
        return fmt::format("it needs the package `{}`: install it, or name an interpreter that has it with --python",
                           trace.missing_package);
    }
    if (evidence.raised("ImportError") && (!trace.library_file.empty() || trace.deliberate)) {
        return fmt::format("a package that it needs is missing or broken ({}): install it, or see --python",
                           summary_of(trace.exceptions[0]));
    }
    // An answer's parts differ in their fields, as a tool's call has no `text`.
    const bool is_of_answer =
        evidence.was_answered && is_one_of(trace.lacking_package, {"openai", "anthropic", "azure"});
    if (evidence.target.has_world() && !is_of_answer && !is_one_of(trace.lacking_package, {"", "proto", "google"})) {
        return fmt::format("the installed `{}` lacks what {} uses ({}): install the version that it was written for",
                           trace.lacking_package, evidence.deepest_frame().place.text(),
                           summary_of(trace.exceptions[0]));
    }
    if (Cause cause = of_stub(evidence)) return cause;
    if (Cause cause = of_obstacles(evidence)) return cause;
    for (const Exception& exception : trace.exceptions) {
        if (Cause cause = of_exception(exception, trace.deliberate && &exception == trace.exceptions.data()))
            return cause;
    }
    return of_process_inputs(evidence);
}

}  // namespace mlassay
