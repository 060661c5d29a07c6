#include "inputs/network_caller.h"

#include "search/draw.h"

namespace mlassay {
namespace {

// Most answers are ordinary, so a few will do unless the code takes only one in a special form.
constexpr int kAnswersPerGuess = 12;

void leave_to_scan(std::vector<Clue>& clues, const Inferences& inferred) {
    std::erase_if(clues, [&](const Clue& clue) {
        const auto found = inferred.find(clue.name());
        if (found == inferred.end()) return false;
        // A stub answers any call, which no guessed object does.
        const bool has_methods = clue.is("object") && !clue.is("tensor") && !clue.is("layer");
        return has_methods || !found->second.constraint.contains("until_learned");
    });
}

}  // namespace

Attempt attempt_with_answers(const Target& target, Attempts& attempts) {
    // The first run that passes, or else the one that got furthest.
    return [&target, &attempts](const Example& example, Manner manner) {
        const auto ends_trying = [](const Outcome& one) { return one.passed() || one.kind == Outcome::Kind::hopeless; };
        bool has_asked = false;
        Outcome best = attempts.run(example, manner, [&](const Domain& answers) {
            has_asked = true;
            return simplest(answers);
        });
        Drawer drawer(target.literals, 0);
        for (int count = 1; has_asked && count < kAnswersPerGuess && !ends_trying(best); ++count) {
            Outcome other = attempts.run(example, manner,
                                         [&](const Domain& answers) { return drawer.draw(answers, Style::mixed); });
            if (ends_trying(other) || other.facts.progress > best.facts.progress) best = std::move(other);
        }
        return best;
    };
}

Start start_of_caller(const Target& target, Clues& clues, const Attempt& attempt) {
    if (clues.framework.empty()) return {};
    leave_to_scan(clues.call, target.inferred);
    leave_to_scan(clues.constructor, target.inferred_for_constructor);
    return guess_start(clues, Json::object(), attempt, kMostAttempts);
}

}  // namespace mlassay
