#include "inputs/network_caller.h"

#include "search/draw.h"

namespace mlassay {
namespace {

// Most answers are ordinary, so a few will do unless the code takes only one in a special form.
constexpr int kAnswersPerGuess = 12;

bool has_usable_shapes(const GuessResult& result) {
    using enum GuessResult::Kind;
    return result.kind == passed || result.kind == not_finite || result.kind == undefined;
}

/// The first run that passes, or else the one that got furthest.
GuessResult attempt_on_answers(const Target& target, const NetworkInputs& inputs, const AnsweredAttempt& attempt) {
    bool has_asked = false;
    GuessResult best = attempt(inputs, [&](const Domain& answers) {
        has_asked = true;
        return simplest(answers);
    });
    Drawer drawer(target.literals, 0);
    for (int count = 1; has_asked && count < kAnswersPerGuess; ++count) {
        if (best.kind == GuessResult::Kind::passed || best.kind == GuessResult::Kind::hopeless) break;
        GuessResult other = attempt(inputs, [&](const Domain& answers) { return drawer.draw(answers, Style::mixed); });
        const bool ends_trying = other.kind == GuessResult::Kind::passed || other.kind == GuessResult::Kind::hopeless;
        if (ends_trying || other.progress > best.progress) best = std::move(other);
    }
    return best;
}

/// Removes the chosen ones of the parameters for which the scan has a value. False if there was none.
bool leave_to_scan(Json& clues, const Target& target,
                   const std::function<bool(const std::string& name, const Inference&)>& is_chosen) {
    const auto remove_from = [&](const char* part, const Inferences& inferred) {
        return std::erase_if(clues.at(part).get_ref<Json::array_t&>(), [&](const Json& parameter) {
            const auto found = inferred.find(parameter.at("name"));
            return found != inferred.end() && is_chosen(found->first, found->second);
        });
    };
    return remove_from("call", target.inferred) + remove_from("constructor", target.inferred_for_constructor) > 0;
}

}  // namespace

BestGuess learn_with_answers(const Target& target, Json clues, const AnsweredAttempt& attempt,
                             const std::function<Json()>& observe) {
    BestGuess on_stubs{.best = {.kind = GuessResult::Kind::passed}};
    if (member(clues, "framework").is_null()) return on_stubs;
    leave_to_scan(clues, target, [](const std::string&, const Inference& found) {
        return !found.constraint.contains("until_learned");
    });
    const auto attempt_guess = [&](const NetworkInputs& inputs) { return attempt_on_answers(target, inputs, attempt); };
    BestGuess learned;
    const auto has_no_guess = [&](const std::string& name, const Inference&) { return name == learned.unknown; };
    learned = learn(clues, attempt_guess, observe);
    while (leave_to_scan(clues, target, has_no_guess)) learned = learn(clues, attempt_guess, observe);
    const bool is_final = has_usable_shapes(learned.best) || learned.best.kind == GuessResult::Kind::hopeless;
    return is_final ? learned : on_stubs;
}

}  // namespace mlassay
