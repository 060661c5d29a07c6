#include "examine/repairs.h"

#include "base/text.h"
#include "examine/answer_repairs.h"
#include "judge/checks.h"
#include "judge/line_fix.h"

namespace mlassay {
namespace {

// Each costs an import of the target.
constexpr std::size_t kMostRepairs = 6;

void add_replacements(std::vector<Repair>& repairs, const Evidence& evidence, const Place& place, std::string_view old,
                      std::initializer_list<std::string_view> others) {
    const std::string line = evidence.source_line(place);
    for (std::size_t at = line.find(old); at != std::string::npos; at = line.find(old, at + 1)) {
        for (const std::string_view other : others)
            repairs.push_back({place, std::string(line).replace(at, old.size(), other)});
    }
}

/// A `view` fails on a tensor that is not contiguous, and a bare `squeeze` also takes a batch of one away.
std::vector<Repair> repairs_of_crash(const Evidence& evidence) {
    std::vector<Repair> repairs;
    if (evidence.trace.frames.empty() || evidence.trace.layer.batch == 0) return repairs;
    // `reshape` may give a copy, and what is written to that is lost.
    if (!contains_any(evidence.source_line(evidence.trace.last_place()), {"] =", "_(", "+=", "-=", "*=", "/="}))
        add_replacements(repairs, evidence, evidence.trace.last_place(), ".view(", {".reshape("});
    for (const Frame& frame : evidence.trace.layer.batch == 1 ? evidence.trace.frames : std::vector<Frame>()) {
        const Function* function = evidence.function_of(frame.place);
        for (int line = frame.place.line; function != nullptr && line > function->lines.first; --line) {
            add_replacements(repairs, evidence, {frame.place.file, line}, ".squeeze()",
                             {".squeeze(-1)", ".squeeze(1)", ".squeeze(-1).squeeze(-1)"});
        }
    }
    return repairs;
}

}  // namespace

void try_repairs(Subject& subject, Evaluation& failure, const std::optional<Case>& usual, Moment deadline) {
    Finding& finding = failure.verdict.finding;
    const Evidence evidence = subject.evidence(failure.trace, false);
    const std::vector<Violation>& violations = failure.trace.checks.violations;
    std::vector<Repair> repairs = finding.kind == kCrash.name ? repairs_of_crash(evidence) : std::vector<Repair>();
    if (finding.kind == kCrash.name && repairs.empty()) repairs = repairs_for_answer(evidence, finding);
    if (!violations.empty() && violations[0].repair) repairs = {*violations[0].repair};
    repairs.resize(std::min(repairs.size(), kMostRepairs));
    const Check* check = check_named(failure.ran.check);
    const bool is_relation = check != nullptr && check->form == Check::Form::relation;
    const auto usual_with = [&](const Json& edit) {
        const std::vector<std::string> checks(is_relation ? 1 : 0, failure.ran.check);
        const RunOptions options{.mode = Mode::plain, .deadline = deadline, .edit = edit, .survey = checks};
        return usual ? subject.run(*usual, options) : Evaluation();
    };
    std::optional<Evaluation> before;
    for (const Repair& repair : repairs) {
        if (Clock::now() >= deadline) return;
        const std::string old = evidence.source_line(repair.place);
        const Json edit{{"file", repair.place.file},
                        {"line", repair.place.line},
                        {"text", repair.is_new ? old + "\n" + repair.text : repair.text}};
        const Evaluation patched = subject.run(failure.ran, {.mode = Mode::plain, .deadline = deadline, .edit = edit});
        if (patched.verdict.kind != Verdict::Kind::passed || patched.is_undecided()) continue;
        const Evaluation after = usual_with(edit);
        if (!before) before = usual_with({});
        if ((before->verdict.kind == Verdict::Kind::passed && after.verdict.kind != Verdict::Kind::passed) ||
            !after.trace.checks.violations.empty() ||
            after.trace.checks.result_shapes != before->trace.checks.result_shapes)
            continue;
        const Place next{repair.place.file, repair.place.line + 1};
        finding.fix =
            fix_with(evidence, repair.is_new ? Edit{next, repair.text, {}} : Edit{repair.place, repair.text, old});
        finding.remarks.emplace_back("with the fix", "mlassay ran the patched code, and this case passed");
        return;
    }
}

}  // namespace mlassay
