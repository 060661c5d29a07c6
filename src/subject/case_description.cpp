#include "subject/case_description.h"

#include <fmt/ranges.h>

#include "base/text.h"
#include "model/display.h"
#include "model/made_up.h"
#include "model/stored_case.h"
#include "source/file_names.h"

namespace mlassay {
namespace {

/// A stub's usual values tell nothing.
std::vector<GivenValue> given_in(const Case& ran) {
    std::vector<GivenValue> given;
    for (const Input& input : ran.inputs) {
        const Field::Source source = source_of_answer(input.call);
        if (is_sample(input)) given.push_back({"the realistic input", describe_made_up(input)});
        const bool is_usual = fingerprint(input.value) == fingerprint(simplest(*input.domain));
        const bool tells_always = source == Field::Source::guessed && !contains(input.call, ".option ");
        if ((source != Field::Source::declared || is_outage(input.call)) && (tells_always || !is_usual))
            given.push_back({subject_of(input.call), describe_made_up(input)});
    }
    return given;
}

/// Once the case is shrunk, only those are left that the failure needs.
void add_occasions(Finding& finding) {
    std::vector<std::string> occasions;
    for (const ServiceAnswer& answer : finding.answers) {
        finding.rarity = std::max(finding.rarity, answer.occasion.rarity);
        if (!answer.occasion.words.empty() && !has(occasions, answer.occasion.words))
            occasions.push_back(answer.occasion.words);
    }
    if (!occasions.empty())
        finding.remarks.emplace_back("happens when", fmt::format("{}", fmt::join(occasions, ", and ")));
}

/// A helper that hands on the `None` of an awkward reply breaks each of its callers.
std::string shared_cause(const Evidence& evidence, const Finding& finding, const std::vector<CallMade>& calls) {
    if (calls.empty() || finding.answers.empty() || !evidence.trace.involves_none) return "";
    const Place& site = calls.back().site;
    const std::string& occasion = finding.answers.back().occasion.words;
    const auto is_in_helper = [&](const Frame& frame) {
        return evidence.function_of(frame.place) == evidence.function_of(site);
    };
    if (occasion.empty() || std::ranges::any_of(evidence.trace.frames, is_in_helper)) return "";
    return site.text() + ": " + occasion;
}

std::string input_of(const Target& target, const Case& ran, const Trace& trace) {
    const std::string& file = target.module.file;
    if (target.form == Target::Form::module && is_notebook(file)) return "all cells of " + file;
    return trace.command_line ? std::string(trim(fmt::format("python {} {}", file, *trace.command_line)))
                              : display(*ran.arguments().domain, ran.arguments().value);
}

}  // namespace

void describe_case(Finding& finding, const Responder& responder, const Evidence& evidence) {
    const Case& ran = responder.used();
    finding.input = input_of(evidence.target, ran, evidence.trace);
    finding.answers = responder.answers();
    finding.given = given_in(ran);
    add_occasions(finding);
    finding.cause = shared_cause(evidence, finding, responder.calls());
    finding.stored_case = store_case(ran);
}

}  // namespace mlassay
