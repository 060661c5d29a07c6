#include <unistd.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>

#include "base/error.h"
#include "base/replace_file.h"
#include "base/text.h"
#include "commands/commands.h"
#include "commands/fixes.h"
#include "commands/test_server.h"
#include "commands/test_upgrade.h"
#include "examine/causes.h"
#include "judge/manual.h"
#include "lsp/server.h"
#include "report/ci_reports.h"
#include "report/html_report.h"
#include "report/json_report.h"
#include "report/text_report.h"
#include "worker/interpreter.h"
#include "worker/warden.h"

namespace mlassay {
namespace {

constexpr int kFailed = 2;

// The one piece of global state, because a signal handler can reach no other.
Cancellation cancellation;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

void cancel_on_signals() {
    struct sigaction action{};
    action.sa_handler = [](int) { cancellation.request(); };
    action.sa_flags =
        static_cast<int>(SA_RESTART | SA_RESETHAND);  // a second one ends the engine, and the wardens clean up
    for (const int number : {SIGINT, SIGTERM}) sigaction(number, &action, nullptr);
}

fs::path own_executable(const std::string& as_called) {
    std::error_code error;
    const fs::path known = fs::read_symlink("/proc/self/exe", error);
    // As it was called, since its solver lies beside that, even where it is a link.
    const fs::path called = find_command(as_called).value_or(as_called);
    return error || fs::equivalent(called, known, error) ? called : known;
}

CLI::App* add_command(CLI::App& app, const std::string& name, const std::string& summary, Request& request) {
    CLI::App* command = app.add_subcommand(name, summary);
    for (const Option& option : options()) {
        const std::string key(option.name);
        const std::string help(option.help);
        const auto add = [&request, key](const std::string& value) { request.options.emplace(key, value); };
        CLI::Option* added = option.placeholder.empty()
                                 ? command->add_flag_callback(
                                       "--" + key, [add] { add("true"); }, help)
                                 : command->add_option_function<std::string>("--" + key, add, help);
        added->type_name(std::string(option.placeholder))->take_last()->trigger_on_parse(option.is_repeatable);
        const bool is_shown = name == "merge" ? is_one_of(key, {"format", "output", "baseline"})
                                              : name == "test" || !option.only_for_test;
        if (!is_shown) added->group("");  // accepted, so that one set of options serves all
    }
    command
        ->add_option("--project", request.project, "The project's folder (default: the nearest with a pyproject.toml)")
        ->type_name("DIR");
    return command;
}

/// A full disk must not pass for an empty answer.
void print(std::string_view text) {
    if (!(std::cout << text << std::flush)) throw system_failure("write the report");
}

using TextFormat = std::string (*)(const Results&, const Palette&);

std::string render(const Response& response, TextFormat as_text) {
    const std::string& format = response.settings.format;
    if (format == "json") return json_report(response.results);
    if (format == "sarif") return sarif_report(response.results);
    if (format == "junit") return junit_report(response.results);
    if (format == "github") return github_report(response.results);
    if (format == "html") return html_report(response.results);
    return as_text(response.results,
                   response.settings.output.empty() ? Palette::for_descriptor(STDOUT_FILENO) : Palette());
}

void deliver(Response response, TextFormat as_text) {
    fold_causes(response.results.findings);
    const Settings& settings = response.settings;
    const std::string report = render(response, as_text);
    if (!is_one_of(settings.format, {"text", "github"}) || !settings.output.empty()) {
        for (const Problem& problem : response.results.problems) {
            const std::string place = problem.place.file.empty() ? "" : problem.place.text() + ": ";
            std::cerr << printable(fmt::format("{}{}: {}", place, name_of(problem.severity), problem.message)) << '\n';
        }
        // Or a CI job's log would not say why it failed.
        if (as_text == text_report) std::cerr << text_summary(response.results, {});
    }
    try {
        if (!settings.output.empty()) replace_file(fs::absolute(settings.output), report);
    } catch (const Error&) {
        std::cout << report;  // the run's work must not be lost
        throw;
    }
    if (settings.output.empty()) print(report);
}

void deliver(const FixReport& report, std::string_view label) {
    print(report.text);
    for (const std::string& refusal : report.refusals) std::cerr << label << ": " << printable(refusal) << '\n';
}

int run_command_line(int count, char** arguments) {
    if (count == 3 && arguments[1] == Warden::kFlag) return run_warden(arguments[2]);

    // So that a file past `ulimit -f` is an error with its name, like one on a full disk. A handler, unlike SIG_IGN,
    // is not handed down to the user's program.
    std::signal(SIGXFSZ, [](int) {});
    Request request{.executable = own_executable(arguments[0]), .version = MLASSAY_VERSION};
    std::string word;
    CLI::App app("Finds bugs in Python machine-learning programs.", "mlassay");
    app.set_version_flag("--version", "mlassay " MLASSAY_VERSION);
    app.require_subcommand(0, 1);
    CLI::App* test = add_command(app, "test", "Search for inputs that make the code fail", request);
    CLI::App* scan =
        add_command(app, "scan", "List what can be tested and what can't, and why; runs none of the code", request);
    CLI::App* infer =
        add_command(app, "infer", "Print the annotations that mlassay can work out as a diff, or apply them", request);
    for (CLI::App* command : {test, scan, infer}) {
        command
            ->add_option("TARGET", request.targets,
                         "A folder, a file, or file.py::Class.method (default: the current folder)")
            ->type_name("");
    }
    for (CLI::App* command : {test, scan}) {
        command->add_option("--changed", "Only the targets that can reach a file changed since REF (default: HEAD)")
            ->type_name("[REF]")
            ->expected(0, 1);
    }
    CLI::App* replay = add_command(app, "replay", "Run a stored finding again; exit 1 while it still fails", request);
    replay->add_option("ID", word, "The finding's id, or the start of it")->required()->type_name("");
    bool apply = false;
    CLI::App* fix = app.add_subcommand("fix", "Print the suggested changes as a diff, or apply them");
    fix->add_option("ID", word, "A finding's id, or the start of it (default: all)")->type_name("");
    for (CLI::App* command : {fix, infer}) command->add_flag("--apply", apply, "Change the files");
    CLI::App* recordings =
        app.add_subcommand("recordings", "Print the answers that live runs paid for, for --recordings");
    recordings->add_option("--output", word, "Where they go (default: standard output)")->type_name("FILE");
    CLI::App* merge = add_command(app, "merge", "Join the JSON reports of shards, into any format", request);
    merge->add_option("REPORT", request.targets, "One from each shard")->required()->type_name("");
    for (CLI::App* command : {test, merge})
        command->add_flag("--update-baseline", request.updates_baseline, "Write the findings to the --baseline file");
    bool with_passing = false;
    CLI::App* exporting = app.add_subcommand("export", "Write the last run's findings as pytest tests");
    exporting->add_option("--output", word, "Where they go (default: tests/found_by_mlassay)")->type_name("DIR");
    CLI::Option* passing =
        exporting->add_flag("--passing", with_passing, "Also write passing tests that cover the branches");
    bool upgrades = false;
    exporting
        ->add_flag("--upgrade", upgrades, "Write no tests, but move an earlier version's plain tests into the sandbox")
        ->excludes(passing);
    exporting
        ->add_option_function<std::string>(
            "--python", [&](const std::string& path) { request.options.emplace("python", path); },
            "The interpreter to try them in (default: that of the run)")
        ->type_name("PATH");
    exporting->add_flag("--offline")->group("");  // it always is
    for (CLI::App* command : {fix, recordings, exporting})
        command->add_option("--project", request.project, "The project's folder")->type_name("DIR");
    CLI::App* explain = app.add_subcommand("explain", "Print the manual page of a kind of finding");
    explain->add_option("KIND", word, "Such as crash or dead-branch")->required()->type_name("");
    CLI::App* server = app.add_subcommand("lsp", "Serve an editor, on standard input and output");
    server->add_flag("--stdio")->group("");                                // some editors always pass it
    CLI::App* test_server = app.add_subcommand("serve-tests")->group("");  // exported tests start it
    try {
        std::vector<std::string> words(arguments + 1, arguments + count);
        take_changed(words, request, cancellation);
        std::ranges::reverse(words);
        app.parse(words);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : kFailed;
    }

    if (app.get_subcommands().empty()) {
        std::cerr << app.help();
        return kFailed;
    }
    if (explain->parsed()) {
        print(manual_page(word));
        return 0;
    }
    if (fix->parsed()) {
        const FixReport report = run_fix(request, word, apply);
        deliver(report, "error");
        return report.refusals.empty() ? 0 : kFailed;
    }
    if (recordings->parsed()) {
        const std::string lines = run_recordings(request);
        if (word.empty()) print(lines);
        if (!word.empty()) replace_file(fs::absolute(word), lines);
        return 0;
    }
    if (merge->parsed()) {
        const Response response = run_merge(request);
        deliver(response, text_report);
        return exit_status(response.results);
    }
    if (upgrades) {
        const FixReport report = upgrade_tests(request.project, word);
        deliver(report, "error");
        return report.refusals.empty() ? 0 : kFailed;
    }
    cancel_on_signals();
    if (test_server->parsed()) {
        serve_tests(request.executable, std::cin, std::cout, cancellation);
        return 0;
    }
    if (exporting->parsed()) {
        const ExportReport report = run_export(request, word, with_passing, cancellation);
        print(report.text);
        return report.has_failed ? kFailed : 0;
    }
    if (infer->parsed()) {
        const FixReport report = run_infer(request, apply, cancellation);
        deliver(report, "skipped");
        return report.text.empty() || report.has_failed ? kFailed : 0;
    }
    if (server->parsed()) return lsp::serve(request.executable, MLASSAY_VERSION, cancellation);
    if (scan->parsed()) {
        Response response = run_scan(request, cancellation);
        if (!is_one_of(response.settings.format, {"text", "json"})) {
            if (request.options.contains("format")) throw Error("`scan` has no findings: use --format text or json");
            // The project's format and file are meant for its tests.
            response.settings.format = "text";
            if (!request.options.contains("output")) response.settings.output.clear();
        }
        deliver(response, text_scan);
        return response.results.problems.empty() && !response.results.interrupted ? 0 : kFailed;
    }
    const Response response =
        test->parsed() ? run_test(request, cancellation) : run_replay(request, word, cancellation);
    deliver(response, test->parsed() ? text_report : text_replay);
    if (!test->parsed() && !response.results.findings.empty()) return 1;  // even for a note
    return exit_status(response.results);
}

}  // namespace
}  // namespace mlassay

int main(int count, char** arguments) {
    try {
        return mlassay::run_command_line(count, arguments);
    } catch (const std::exception& error) {
        std::cerr << "error: " << mlassay::printable(error.what()) << '\n';
        return mlassay::kFailed;
    }
}
