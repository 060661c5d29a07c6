#include "accuracy/checks.h"

#include <fmt/format.h>

#include "base/text.h"

namespace mlassay {

std::string real_call_of(const Goal& goal) {
    return member_or(goal.call->settings.at("realistic"), "call", goal.call->name);
}

std::string who_answers(const Settings& settings, const ServiceCall& call) {
    return settings.answers == "stand-in" && runs_locally(call) ? "live" : settings.answers;
}

std::string limit_of(const CheckSetup& setup, const Goal& goal) {
    if (runs_locally(*goal.call)) return "the model is the limit";
    return setup.settings.answers == "stand-in" ? "the stand-in is the limit, and the service may do better"
                                                : "the service is the limit";
}

std::string reason_for_too_few(const CheckSetup& setup, const Goal& goal, std::size_t kinds, std::size_t found,
                               std::size_t used) {
    if (std::string obstacle = setup.answerer.obstacle(real_call_of(goal)); !obstacle.empty()) return obstacle;
    if (Clock::now() >= setup.deadline) return "the time ran out: raise --time";
    const std::string_view of_each = kinds > 1 ? " of each kind" : "";
    if (found >= kLeastInputs) {
        return fmt::format("{} of {}{} had {} and got to it", used == 0 ? "none" : fmt::format("only {}", used),
                           count_of(found, "input"), of_each,
                           setup.settings.answers == "recorded" ? "a recording" : "an answer");
    }
    const bool may_download =
        setup.settings.offline && is_one_of(goal.task, {"labels", "objects", "landmarks", "emotions", "topics"});
    const std::string remedy =
        found >= std::max<std::size_t>(setup.share() / kinds, 1)
            ? fmt::format("raise --inputs to {}", kLeastInputs * kinds * setup.shares)
            : std::string("give more with --media") + (may_download ? ", or leave --offline out" : "");
    return fmt::format("it had {}{} and needs {}: {}", count_of(found, "input"), of_each, kLeastInputs, remedy);
}

}  // namespace mlassay
