#include <fmt/ranges.h>

#include <cmath>

#include "base/text.h"
#include "examine/examination.h"
#include "export/test_writers.h"
#include "judge/kinds/wasteful_call.h"
#include "model/display.h"
#include "source/stored_fix.h"

namespace mlassay {
namespace {

constexpr std::size_t kMostRunsCompared = 150;
constexpr double kHalf = 0.5;

/// The runner tries a fix by replacing one line. Null where there is no fix.
Json edit_to_try(const Json& stored_fix) {
    const std::vector<Edit> edits = read_fix(stored_fix).edits;
    if (edits.empty()) return {};
    if (edits.size() > 1 || !edits[0].replaced) throw LeftOut("its suggested fix can't be tried");
    return edits_as_json(edits)[0];
}

/// A test can't name a branch, since a fix moves and rewrites it. It looks at what the program does instead.
class DecisionWriter {
public:
    DecisionWriter(const WriterSetup& setup, const StoredFinding& stored, const Finding& finding)
        : setup_(setup),
          stored_(stored),
          finding_(finding),
          fix_(edit_to_try(member(stored.settings, "fix"))),
          rehearsal_(setup.workspace, setup.worker, setup.target),
          file_(start_file(setup, finding)) {}

    TestFile write() {
        const fs::path& root = setup_.workspace.index().root();
        if (!fix_.is_null() &&
            !is_fix_current(stored_.settings.at("fix"), Source::read(root / text_member(fix_, "file"))))
            throw LeftOut("its file has changed since the run: run `mlassay test` again");
        const ExportedAs form = kind_named(finding_.kind).exported_as;
        if (form == ExportedAs::nothing) throw LeftOut("it takes many runs to show, so no one test can");
        if (form == ExportedAs::request_count) {
            write_for_calls();
        } else if (form == ExportedAs::threshold && stored_.settings.contains("tried")) {
            write_for_threshold();
        } else if (stored_.settings.contains("tried")) {
            write_for_recall();
        } else {
            write_for_branch();
        }
        rehearsal_.detach_from_environment(test());
        const Trace trace = rehearsal_.run(file_);
        if (trace.exceptions.empty()) throw LeftOut("it does not fail when it is replayed");
        if (trace.exceptions[0].classes[0] != "AssertionError")
            throw LeftOut("something else fails first: " + split(trace.exceptions[0].message, '\n')[0]);
        if (!fix_.is_null() && rehearsal_.run(file_, fix_).ending != Ending::returned)
            throw LeftOut("its test would still fail with the suggested fix");
        return file_;
    }

private:
    TestFunction& test() { return file_.tests[0]; }

    /// The tape of a search, with the shortest runs first and each once.
    Json search(const Json& edit) {
        Json tape = Json::array();
        Subject subject(setup_.workspace, setup_.worker, setup_.target, {.edit = edit, .tape = &tape});
        const Signature& signature = subject.load(Mode::probed);
        Examination(setup_.workspace, subject, setup_.target, signature, {}, {}).search(kNever, kNever);
        std::map<std::pair<std::size_t, std::string>, Json> runs;
        for (const Json& run : runs_in(tape)) {
            const std::string text =
                to_text(rehearsal_.case_file(Json::array({tape.at(0), run}), {}).at("runs").at(0).at("asked"));
            runs.try_emplace({text.size(), text}, run);
        }
        Json sorted = Json::array({tape.at(0)});
        for (const auto& [text, run] : runs) sorted.push_back(run);
        return sorted;
    }

    /// The realistic inputs with this label, or all of them.
    Json realistic(const std::string& label) {
        Json tape = Json::array();
        Subject subject(setup_.workspace, setup_.worker, setup_.target, {.tape = &tape});
        const Signature& signature = subject.load(Mode::plain);
        std::vector<std::string> names;
        for (const Json& input : stored_.settings.at("tried")) {
            if (!label.empty() && input.at("label") != label) continue;
            const std::optional<Case> known =
                restore({"", "", {}, input.at("case")}, signature, setup_.workspace.catalogue());
            if (known) subject.run(*known);
            names.push_back(input.at("name"));
        }
        Json file = rehearsal_.case_file(tape, {});
        if (file.at("runs").size() != names.size()) throw LeftOut("its inputs no longer fit: run `mlassay test` again");
        for (std::size_t i = 0; i < names.size(); ++i) file["runs"][i]["name"] = names[i];
        return file;
    }

    /// The first line that ran in `outcome` and in none of `others`, apart from the one that a fix would change.
    [[nodiscard]] std::string line_only_in(const Json& outcome, const Json& others) const {
        for (const Json& line : outcome.at("lines")) {
            const auto ran_it = [&](const Json& other) { return has(other.at("lines"), line); };
            const bool is_changed = contains(finding_.source_line, line.get<std::string>()) ||
                                    contains(text_member(fix_, "text"), line.get<std::string>());
            if (!is_changed && std::none_of(others.begin(), others.end(), ran_it)) return line;
        }
        return "";
    }

    /// A condition on `outcome` that holds of `wanted` and of none of `others`. Empty if there is none.
    [[nodiscard]] std::string difference(const Json& wanted, const Json& others) const {
        const auto differs_in = [&](const char* key) {
            return std::none_of(others.begin(), others.end(),
                                [&](const Json& other) { return other.at(key) == wanted.at(key); });
        };
        if (const std::string result = text_member(wanted, "result"); !result.empty() && differs_in("result"))
            return fmt::format("outcome.result {} {}",
                               is_one_of(result, {"None", "True", "False"}) ? "is" : "==", result);
        if (const std::string line = line_only_in(wanted, others); !line.empty())
            return python_literal(line) + " in outcome.lines";
        const std::string unwanted = others.size() == 1 ? line_only_in(others.front(), Json::array({wanted})) : "";
        if (!unwanted.empty()) return python_literal(unwanted) + " not in outcome.lines";
        return differs_in("printed") ? "outcome.printed == " + python_literal(wanted.at("printed")) : "";
    }

    void write_for_branch() {
        if (fix_.is_null()) throw LeftOut("it has no suggested fix, so mlassay can't tell which answer should do what");
        Json tape = search(fix_);
        if (tape.size() > kMostRunsCompared) tape.erase(tape.begin() + kMostRunsCompared, tape.end());
        Json file = rehearsal_.case_file(tape, {});
        const Json now = rehearsal_.observe(file);
        const Json fixed = rehearsal_.observe(file, fix_);
        for (std::size_t i = 0; i < fixed.size(); ++i) {
            const bool is_clean = now.at(i).at("fault").is_null() && fixed[i].at("fault").is_null();
            const std::string condition = is_clean ? difference(fixed[i], Json::array({now[i]})) : "";
            if (condition.empty()) continue;
            file["runs"] = Json::array({file.at("runs").at(i)});
            std::ranges::move(story_of(file.at("runs").at(0)), std::back_inserter(test().comments));
            test().body = {"outcome = " + add_case(test(), finding_.id, file), "assert " + condition};
            return;
        }
        throw LeftOut("no case showed a difference between the program and its suggested fix");
    }

    void write_for_calls() {
        if (is_about_waiting(finding_)) throw LeftOut("a replay has no waiting to measure");
        const Json tape = search({});
        for (const Json& run : runs_in(tape)) {
            std::size_t requests = 0;
            bool follows_another = false;
            for (const Json& asked : member(run, "asked")) {
                const Json& site = member(asked.at("question"), "site");
                if (site.is_null()) continue;
                follows_another |= requests++ > 0 && site.at("file") == finding_.frame.place.file &&
                                   site.at("line") == finding_.frame.place.line;
            }
            if (!follows_another) continue;
            Json file = rehearsal_.case_file(Json::array({tape.at(0), run}), {});
            if (!rehearsal_.observe(file).at(0).at("fault").is_null()) continue;
            file["may_ask_otherwise"] = true;
            test().body = {"outcome = " + add_case(test(), finding_.id, file),
                           fmt::format("assert outcome.requests < {}", requests)};
            return;
        }
        throw LeftOut("no case made the needless call again");
    }

    void write_for_recall() {
        const Json file = realistic("");
        const Json now = rehearsal_.observe(file);
        const Json fixed = fix_.is_null() ? now : rehearsal_.observe(file, fix_);
        Json missed = Json::array();
        for (std::size_t i = 0; i < now.size(); ++i) {
            if (stored_.settings.at("tried").at(i).at("taken") == false) missed.push_back(now[i]);
        }
        // The sign of the branch is whatever most runs show that no missed input does.
        std::map<std::string, std::size_t> signs;
        for (const Json& outcome : fixed) {
            if (const std::string sign = difference(outcome, missed); !sign.empty()) ++signs[sign];
        }
        if (signs.empty()) throw LeftOut("no input took the branch in a way that a test can see");
        const auto& [sign, count] =
            *std::ranges::max_element(signs, {}, [](const auto& entry) { return entry.second; });
        const double recall = std::stod(text_member(stored_.settings, "recall"));
        auto least = static_cast<std::size_t>(std::ceil((recall * static_cast<double>(now.size())) - 1e-9));
        if (!fix_.is_null() && count < least) {
            least = count;
            test().comments.push_back(fmt::format(
                "The suggested fix reaches {}, which is under the recall of {} that was asked for.", count, recall));
        }
        test().body = {"outcomes = " + add_case(test(), finding_.id, file, "replay_all"),
                       fmt::format("taken = [outcome.name for outcome in outcomes if {}]", sign),
                       fmt::format("assert len(taken) >= {}  # of {}", least, now.size())};
    }

    /// As `mlassay.testing.overlap` has it.
    static double overlap(const Json& first, const Json& second, const std::string& aspect) {
        const auto share = [&](const Json& outcomes, const Json& value) {
            const auto is_alike = [&](const Json& one) { return one.at(aspect) == value; };
            return static_cast<double>(std::count_if(outcomes.begin(), outcomes.end(), is_alike)) /
                   static_cast<double>(outcomes.size());
        };
        double most = 0;
        for (const Json& one : first)
            most = std::max(most, std::min(share(first, one.at(aspect)), share(second, one.at(aspect))));
        return most;
    }

    void write_for_threshold() {
        const Json positive = realistic("positive");
        const Json negative = realistic("negative");
        const Json good = rehearsal_.observe(positive, fix_);
        const Json bad = rehearsal_.observe(negative, fix_);
        for (const std::string aspect : {"result", "lines", "printed"}) {
            // Without a fix, only an aspect that some text changes is known to show the decision.
            const double alike = overlap(good, bad, aspect);
            if (fix_.is_null() ? alike <= kHalf || alike == 1 : alike > kHalf) continue;
            if (!fix_.is_null() && overlap(rehearsal_.observe(positive), rehearsal_.observe(negative), aspect) <= kHalf)
                continue;
            test().imports.emplace_back("from mlassay.testing import overlap");
            for (const auto& [name, file] : {std::pair("positive", &positive), std::pair("negative", &negative)}) {
                const std::string outcomes = add_case(test(), finding_.id + "-" + name, *file, "replay_all");
                test().body.push_back(fmt::format("{} = [outcome.{} for outcome in {}]", name, aspect, outcomes));
            }
            test().body.emplace_back("assert overlap(positive, negative) <= 0.5");
            return;
        }
        throw LeftOut("no known change makes the program part these texts in a way that a test can see");
    }

    const WriterSetup& setup_;
    const StoredFinding& stored_;
    const Finding& finding_;
    const Json fix_;
    Rehearsal rehearsal_;
    TestFile file_;
};

}  // namespace

TestFile decision_test(const WriterSetup& setup, const StoredFinding& stored, const Finding& finding) {
    return DecisionWriter(setup, stored, finding).write();
}

}  // namespace mlassay
