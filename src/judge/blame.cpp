#include "judge/blame.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>

#include "base/text.h"
#include "judge/lacks.h"

namespace mlassay {
namespace {

using Reason = std::optional<std::string>;

std::string worded(Obstacle::Kind kind, const std::string& subject, const Trace& trace) {
    return fmt::format(fmt::runtime(lack_of(kind).reason), fmt::arg("subject", subject),
                       fmt::arg("failure", trace.exceptions.empty() ? "it ends" : summary_of(trace.exceptions[0])));
}

Reason of_packages(const Evidence& evidence) {
    const Trace& trace = evidence.trace;
    if (!trace.missing_package.empty()) {
        return fmt::format("it needs the package `{}`: install it, or name an interpreter that has it with --python",
                           trace.missing_package);
    }
    if (evidence.raised("ImportError") && (!trace.library_file.empty() || trace.deliberate)) {
        return fmt::format("a package that it needs is missing or broken ({}): install it, or see --python",
                           summary_of(trace.exceptions[0]));
    }
    if (evidence.target.is_training_script() && trace.missing_name &&
        (trace.missing_name->is_of_module || evidence.raised("ImportError"))) {
        return fmt::format("an installed package lacks what {} uses ({}): install the version that it was written for",
                           evidence.deepest_frame().place.text(), summary_of(trace.exceptions[0]));
    }
    if (!evidence.target.has_world()) return std::nullopt;
    if (trace.involves_stub && !trace.deliberate) {
        return fmt::format("a stub can't do what {} asks of it: install what was stubbed, or give --fixture",
                           evidence.deepest_frame().place.text());
    }
    // Programs that call services outlive the versions that they were written for. But a name that is nearly a real
    // one is a slip, and the parts of an answer differ in their fields, as a tool's call has no `text`.
    const std::optional<MissingName>& missing = trace.missing_name;
    if (!missing || missing->package.empty() || missing->is_near_miss ||
        (evidence.was_answered && evidence.client_packages.contains(missing->package)))
        return std::nullopt;
    return fmt::format("the installed `{}` lacks what {} uses ({}): install the version that it was written for",
                       missing->package, evidence.deepest_frame().place.text(), summary_of(trace.exceptions[0]));
}

/// The system itself names these causes, by an error's number or class.
Reason of_system(const Exception& exception, const Trace& trace) {
    const std::string summary = summary_of(exception);
    const auto is_a = [&](std::string_view name) { return has(exception.classes, name); };
    const int number = exception.error_number;
    if (is_a("gaierror") || is_a("URLError") || is_a("ConnectionError"))
        return worded(Obstacle::Kind::network, summary, trace);
    if (number == EACCES || number == EPERM || number == EXDEV || number == EROFS || number == ELOOP) {
        return fmt::format(
            "the sandbox refused it ({}): it allows no socket, no write to an absolute path or a very large folder, "
            "and no native write to a large file",
            summary);
    }
    if (number == ENOSPC || number == EFBIG)
        return fmt::format("its scratch space ran out ({}): free some, or set TMPDIR", summary);
    if (number == ENOENT || is_a("FileNotFoundError"))
        return fmt::format("it needs a file that is missing ({}): put the file there", summary);
    if (number == ENOTTY || number == ENXIO)
        return fmt::format("it needs a terminal ({}): keep that out of the code under test", summary);
    if (is_a("CalledProcessError") && !(trace.deliberate && &exception == trace.exceptions.data()))
        return fmt::format("a program that it starts failed, perhaps because of the sandbox ({})", summary);
    return std::nullopt;
}

/// These libraries' code fails for one reason only.
Reason of_library(const Evidence& evidence) {
    const Trace& trace = evidence.trace;
    if (trace.library_file.empty()) return std::nullopt;
    if (trace.exit_status) return worded(Obstacle::Kind::arguments, "", trace);  // a parser's usage message
    if (evidence.raised("EOFError") && evidence.target.has_world()) return worded(Obstacle::Kind::input, "", trace);
    if (contains_any(trace.library_file, {"/torch/cuda/", "/torch/mps/", "/torch/xpu/"}))
        return worded(Obstacle::Kind::gpu, "", trace);
    return std::nullopt;
}

/// A placeholder need not be the value that such a check wants, so reading the check decides.
Reason of_own_check(const Evidence& evidence) {
    const Trace& trace = evidence.trace;
    const Place place = evidence.deepest_frame().place;
    const Outline* outline = evidence.index.outline(place.file);
    const auto is_here = [&](const LineRange& check) { return check.holds(place.line); };
    if (evidence.target.has_world() || !trace.is_refusal() || outline == nullptr ||
        std::ranges::none_of(outline->environment_checks, is_here))
        return std::nullopt;
    return fmt::format("its own check of the machine failed at {}{}: provide what it looks for", place.text(),
                       trace.exceptions.empty() ? "" : " (" + summary_of(trace.exceptions[0]) + ")");
}

bool lacks_value(const Evidence& evidence) {
    const auto raised = [&](std::string_view name) { return evidence.raised(name); };
    constexpr std::array kOfEmptiness{"UnboundLocalError", "StopIteration", "ZeroDivisionError", "EOFError"};
    return evidence.trace.involves_none || evidence.trace.reads_nothing || std::ranges::any_of(kOfEmptiness, raised);
}

bool falls_under(Suspicion suspicion, const Evidence& evidence) {
    if (evidence.trace.is_refusal()) return true;
    if (suspicion == Suspicion::refusals) return false;
    return lacks_value(evidence) || (suspicion == Suspicion::all_but_slips && !evidence.raised("NameError"));
}

enum class Guilt : std::uint8_t {
    none,
    suspected,  // until any case passes with the same lack
    shown,      // until one passes the failing line with it
};

/// Whether one thing that the program lacked is behind its failure.
Guilt guilt_of(const Obstacle& obstacle, Effect effect, const Evidence& evidence) {
    const Trace& trace = evidence.trace;
    const Lack& lack = lack_of(obstacle.kind);
    const bool is_in_failing_statement = has(obstacle.stack, trace.last_place());
    if (effect == Effect::changes) return Guilt::shown;
    // A function that is given its inputs is unlikely to depend on what its module could not load.
    const bool is_given_inputs =
        evidence.target.form != Target::Form::module && (evidence.target.is_annotated() || evidence.was_answered);
    if (obstacle.at_import && is_given_inputs) return Guilt::none;
    const auto suspected_if = [](bool is_suspected) { return is_suspected ? Guilt::suspected : Guilt::none; };
    // What the program does where the thing is missing is its own code: a slip there is a bug, and a `raise` is not.
    if (effect == Effect::avoids) return suspected_if(trace.is_refusal());
    if (effect == Effect::stays) {
        const bool may_want_more = is_in_failing_statement || falls_under(Suspicion::missing_values, evidence);
        return suspected_if(!lack.is_placeholder_enough && may_want_more && !evidence.was_answered);
    }
    if (is_in_failing_statement && lack.suspicion != Suspicion::refusals && trace.exception_class() != "NameError")
        return Guilt::shown;
    return suspected_if(falls_under(lack.suspicion, evidence));
}

std::optional<OutsideCause> of_obstacles(const Evidence& evidence, const Inquiry& inquiry, bool can_be_supplied) {
    if (inquiry.was_confirmed) return std::nullopt;
    const Trace& trace = evidence.trace;
    const std::vector<Effect> effects = can_be_supplied && inquiry.experiments != nullptr
                                            ? inquiry.experiments->effects_on(trace, inquiry.resupply)
                                            : std::vector(trace.obstacles.size(), Effect::unknown);
    const auto is_refuted = [&](Guilt guilt, const Obstacle& obstacle) {
        if (inquiry.experiments == nullptr) return false;
        return guilt == Guilt::shown ? inquiry.experiments->is_dispensable_on(trace.hits, obstacle)
                                     : inquiry.experiments->is_dispensable(obstacle);
    };
    std::optional<OutsideCause> cause;
    Guilt gravest = Guilt::none;
    for (std::size_t i = effects.size(); i-- > 0;) {
        const Obstacle& obstacle = trace.obstacles[i];
        if (lack_of(obstacle.kind).can_be_supplied != can_be_supplied) continue;
        const Guilt guilt = guilt_of(obstacle, effects[i], evidence);
        if (guilt <= gravest || is_refuted(guilt, obstacle)) continue;
        gravest = guilt;
        cause = {worded(obstacle.kind, obstacle.subject, trace), true};
    }
    return cause;
}

}  // namespace

std::optional<OutsideCause> outside_cause(const Evidence& evidence, const Inquiry& inquiry) {
    if (Reason reason = of_packages(evidence)) return OutsideCause{std::move(*reason)};
    if (std::optional<OutsideCause> cause = of_obstacles(evidence, inquiry, false)) return cause;
    for (const Exception& exception : evidence.trace.exceptions) {
        if (Reason reason = of_system(exception, evidence.trace)) return OutsideCause{std::move(*reason)};
    }
    if (Reason reason = of_library(evidence)) return OutsideCause{std::move(*reason)};
    std::optional<OutsideCause> cause = of_obstacles(evidence, inquiry, true);
    if (Reason reason = of_own_check(evidence)) return OutsideCause{cause ? cause->reason : std::move(*reason)};
    return cause;
}

}  // namespace mlassay
