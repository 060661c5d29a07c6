#include "examine/conversing.h"

#include "base/text.h"
#include "judge/kinds.h"
#include "model/made_up.h"
#include "services/chat/quirks.h"

namespace mlassay {
namespace {

// Enough for a history of twenty messages to be trimmed.
constexpr std::size_t kLongConversation = 12;
// Limits on an agent's steps are seldom above 50.
constexpr std::size_t kEndlessConversation = 55;
constexpr std::size_t kMostVerdictTests = 6;

bool is_services_answer(const Input& input) {
    return !input.call.empty() && source_of_answer(input.call) == Field::Source::declared;
}

const Condition* condition_at(const Trace& trace, const Spot& spot, const std::string& text) {
    const auto found = std::ranges::find_if(trace.conditions, [&](const Condition& one) {
        return one.spot == spot && one.kind == "test" && has(one.texts, text);
    });
    return found == trace.conditions.end() ? nullptr : &*found;
}

/// Drawing seldom has a request refused, and only that shows a loop which tries it again without end.
void try_refusal(const Conversing::Run& run, Mode mode, Case planned) {
    const auto outage = std::ranges::find_if(planned.inputs, is_outage, &Input::call);
    if (outage == planned.inputs.end()) return;
    const auto& troubles = outage->domain->as<Choice>()->options;
    const auto refusal = std::ranges::find_if(troubles, [](const auto& one) { return one.recipe == "refusal"; });
    outage->value.atom = static_cast<std::int64_t>(refusal - troubles.begin());
    run(planned, mode, simplest, true);
}

}  // namespace

void Conversing::observe(const Evaluation& evaluation) {
    if (evaluation.calls.empty()) return;
    const bool has_passed = evaluation.verdict.kind == Verdict::Kind::passed;
    if (has_passed) swallowed_.observe(evaluation.trace, evaluation.answers);
    if (has_passed && evaluation.calls.size() == evaluation.answers.size()) {
        for (std::size_t i = 0; i < evaluation.answers.size(); ++i) {
            const std::optional<Finding> finding = unchecked_truncation_finding(
                subject_.evidence(evaluation.trace, true), evaluation.calls[i].site, evaluation.answers[i].occasion);
            if (finding) found_.try_emplace(finding->id, *finding);
        }
    }
    for (const Input& input : evaluation.ran.inputs) {
        const ServiceCall* call = model_behind(input);
        if (call == nullptr) continue;
        if (!first_reply_) first_reply_ = evaluation.ran;
        const bool may_be_empty = has(member(call->settings.at("facts").at(0), "quirks"), kEmptyCalls.name);
        const std::pair merit(may_call_tools(*call), has_passed);
        if ((!merit.first && !may_be_empty) || (opening_ && merit <= std::pair(has_tools_, has_opening_passed_)))
            continue;
        std::tie(has_tools_, has_opening_passed_) = merit;
        may_have_empty_calls_ = may_be_empty;
        opening_ = evaluation.ran;
        std::erase_if(opening_->inputs, is_services_answer);
    }
}

const ServiceCall* Conversing::model_behind(const Input& input) const {
    const ServiceCall* call =
        input.call.starts_with('[') ? subject_.workspace().catalogue().call_named(input.call) : nullptr;
    return call != nullptr && call->is_language_model() ? call : nullptr;
}

void Conversing::sweep(const Run& run, std::vector<Case> pioneers, std::size_t most,
                       const std::function<bool()>& has_time) {
    if (first_reply_ && has_time()) try_refusal(run, subject_.loaded_mode(), *first_reply_);
    if (first_reply_) pioneers.insert(pioneers.begin(), *first_reply_);
    std::set<Probe> swept;
    std::set<std::string> questions;
    // The later a case, the rarer its path.
    for (std::size_t left = pioneers.size(), tries = 3 * most; left > 0 && tries > 0 && has_time(); --left) {
        Case planned = pioneers[left - 1];
        const auto last = std::find_if(planned.inputs.rbegin(), planned.inputs.rend(),
                                       [&](const Input& input) { return model_behind(input) != nullptr; });
        if (last == planned.inputs.rend()) continue;
        --tries;
        const ServiceCall& call = *model_behind(*last);
        last->value = mlassay::insist(call, last->value, {});
        const Evaluation plain = run(planned, subject_.loaded_mode(), simplest, true);
        const std::size_t before = swept.size();
        swept.insert(plain.trace.hits.begin(), plain.trace.hits.end());
        if (swept.size() == before && !questions.empty()) continue;
        const bool is_new_request = questions.size() < most && questions.insert(call.question).second;
        for (AwkwardReply& form : awkward_forms_of(call, last->value)) {
            if (!has_time()) return;
            if (form.quirk != nullptr && !is_new_request) continue;
            last->value = std::move(form.reply);
            const Evaluation varied = run(planned, subject_.loaded_mode(), simplest, true);
            const bool both_ended = plain.trace.ending == Ending::returned && varied.trace.ending == Ending::returned;
            if (both_ended && form.quirk != nullptr && form.quirk->is_habit)
                swallowed_.compare(plain.trace, varied.trace, form.quirk->occasion);
        }
    }
}

void Conversing::observe_conditions(const Evaluation& evaluation) {
    for (const Condition& condition : evaluation.trace.conditions) {
        if (condition.kind != "test" || !condition.is_on_text || condition.inputs.size() != 1) continue;
        const std::optional<Site> site = find_input(evaluation.ran, condition.inputs[0]);
        if (!site || site->name != "text" || site->domain->as<Texts>() == nullptr) continue;
        for (const std::string& verdict : condition.texts) {
            for (const CallMade& call : evaluation.calls) {
                const std::string opposite = opposite_holding(verdict, call.prompt);
                if (!opposite.empty() && verdict_tests_.size() < kMostVerdictTests)
                    verdict_tests_.try_emplace({condition.spot, verdict},
                                               VerdictTest{evaluation.ran, condition.inputs[0], verdict, opposite});
            }
        }
    }
}

void Conversing::experiment(const Run& run, const AnswerSource& drawn, const std::function<bool()>& has_time) {
    if (opening_ && has_time()) try_loops(run, drawn);
    for (const auto& [key, test] : std::exchange(verdict_tests_, {})) {
        if (has_time()) try_verdict(run, key.first, test);
    }
}

std::pair<std::size_t, Place> Conversing::insist(const Run& run, const AnswerSource& drawn,
                                                 std::vector<Insistence> turns, std::size_t most) {
    std::size_t given = 0;
    const AnswerSource answers = [&](const Domain& domain) {
        const ServiceCall* call = subject_.workspace().catalogue().call_giving(domain);
        if (call == nullptr || !call->is_language_model()) return simplest(domain);
        // A program may hold several conversations, each in a way of its own.
        const std::size_t at = most <= kLongConversation ? given % (most + 1) : given;
        const Insistence turn = at < most ? turns[at % turns.size()] : Insistence{};
        ++given;
        return mlassay::insist(*call, most > kLongConversation ? simplest(domain) : drawn(domain), turn);
    };
    // Each turn finds the stubs as the first one did.
    Case planned = opening_.value_or(Case());
    const std::vector<Input> surroundings(planned.inputs.begin() + 1, planned.inputs.end());
    for (std::size_t turn = 0; turn < most; ++turn) std::ranges::copy(surroundings, std::back_inserter(planned.inputs));
    const Evaluation evaluation = run(planned, subject_.loaded_mode(), answers, most <= kLongConversation);
    std::map<Place, std::size_t> requests;
    for (const CallMade& call : evaluation.calls) ++requests[call.site];
    std::pair<std::size_t, Place> busiest;
    for (const auto& [site, count] : requests) busiest = std::max(busiest, {count, site});
    return busiest;
}

void Conversing::try_loops(const Run& run, const AnswerSource& drawn) {
    std::size_t longest = 0;
    // A history is cut at a fixed length, so turns of unequal lengths are needed to cut within one.
    for (const std::vector<Insistence>& turns : {std::vector<Insistence>{{1}}, {{2}}, {{1}, {2}}})
        if (has_tools_) longest = std::max(longest, insist(run, drawn, turns, kLongConversation).first);
    // A program that asks again after a final answer has a loop of its own, which would pass for the model's.
    if ((longest < kLongConversation && !may_have_empty_calls_) ||
        insist(run, drawn, {{0}}, kEndlessConversation).first > 1)
        return;
    for (const bool on_final_answer : {true, false}) {
        if (on_final_answer ? !may_have_empty_calls_ : longest < kLongConversation) continue;
        const auto [requests, site] =
            insist(run, drawn, {{on_final_answer ? 0U : 1U, on_final_answer}}, kEndlessConversation);
        if (requests <= kEndlessConversation || site.file.empty()) continue;
        const Finding finding = unbounded_calls_finding(evidence(), site, kEndlessConversation, on_final_answer);
        found_.try_emplace(finding.id, finding);
        return;
    }
}

void Conversing::try_verdict(const Run& run, const Spot& spot, const VerdictTest& test) {
    const auto is_opposite = [&](const Literal& literal) {
        const auto* text = std::get_if<std::string>(&literal.value);
        const std::string own = text == nullptr ? "" : ascii_lower(*text);
        return literal.tested && own.size() > 1 && contains(ascii_lower(test.opposite), own) &&
               !contains(ascii_lower(test.verdict), own);
    };
    // The program looks out for the opposite, or for its first part.
    if (std::ranges::any_of(subject_.target().literals, is_opposite)) return;
    std::vector<Trace> traces;
    for (const std::string& reply : {test.verdict, test.opposite}) {
        Case varied = test.ran;
        value_at(varied, find_input(varied, test.input).value_or(Site())).atom = reply;
        if (!is_valid(varied)) return;
        traces.push_back(run(varied, Mode::tracked, simplest, false).trace);
        const Condition* condition = condition_at(traces.back(), spot, test.verdict);
        if (condition == nullptr || !condition->positive) return;
    }
    if (traces[0].hits != traces[1].hits) return;
    const Finding finding = loose_verdict_finding(evidence(), spot.place, test.verdict, test.opposite);
    found_.try_emplace(finding.id, finding);
}

std::vector<Finding> Conversing::findings() const {
    std::vector<Finding> all = swallowed_.findings(evidence());
    for (const auto& [id, finding] : found_) all.push_back(finding);
    return all;
}

}  // namespace mlassay
