#include "judge/kinds/wasteful_call.h"

#include <fmt/format.h>

#include "base/text.h"
#include "judge/kinds.h"
#include "source/logical_lines.h"

namespace mlassay {
namespace {

// Stored findings are told by these words, so they must stay.
constexpr std::string_view kWaitsInTurn = "is waited for before the next starts: start them all first";

// Two arguments may be drawn equal by chance, but not in this many cases with never one where they differ.
constexpr std::size_t kConvincing = 8;

std::string service_of(const CallMade& call) { return before_last_part(call.call); }

bool is_wait(const LogicalLine::Token& token) {
    return token.text == "result" && token.before == '.' && token.after == '(';
}

/// Whether `.result()` follows the call in its own statement, or in the next one of its block.
bool waits_at_once(const Evidence& evidence, const Place& site, const std::string& method) {
    const std::vector<LogicalLine> lines = logical_lines_of(evidence.source.of(evidence.index.root() / site.file));
    const auto own = std::ranges::find_if(lines, [&](const LogicalLine& one) { return one.last >= site.line; });
    if (own == lines.end()) return false;
    const auto call = std::ranges::find(own->code, method, &LogicalLine::Token::text);
    if (std::any_of(call == own->code.end() ? own->code.begin() : call, own->code.end(), is_wait)) return true;
    // A comprehension in the first starts all the operations, and one in the second waits for several.
    const auto next = std::next(own);
    return next != lines.end() && next->indentation.size() >= own->indentation.size() && !own->has_word("for") &&
           !next->has_word("for") && std::ranges::any_of(next->code, is_wait);
}

}  // namespace

void CallHabits::observe(const std::vector<CallMade>& calls, const std::vector<ServiceAnswer>& answers) {
    const auto may_be_retried = [](const ServiceAnswer& one) {
        return one.answer.empty() || one.answer.contains("error");
    };
    if (calls.empty()) return;
    ++cases_;
    const bool may_retry = std::ranges::any_of(answers, may_be_retried);
    std::map<Place, Habit> now;
    for (auto call = calls.begin(); call != calls.end(); ++call) {
        Habit& habit = now[call->site];
        habit.call = call->call;
        const auto first_before = [&](auto fits) {
            return std::find_if(calls.begin(), call, [&](const CallMade& other) {
                return other.request_number != call->request_number && fits(other);
            });
        };
        const auto same_input = [&](const CallMade& other) {
            return other.input_key == call->input_key && service_of(other) == service_of(*call);
        };
        if (first_before([&](const CallMade& other) { return other.site == call->site; }) != call) habit.several = 1;
        if (const auto twin =
                first_before([&](const CallMade& other) { return other.call == call->call && same_input(other); });
            twin != call) {
            habit.repeated = may_retry ? 0 : 1;
            habit.earlier = *twin;
        } else if (first_before([&](const CallMade& other) { return other.call == call->call; }) != call) {
            habit.varied = 1;
        }
        if (const auto other = first_before(same_input); other != call && other->call != call->call) {
            habit.in_turn = 1;
            habit.earlier = *other;
        }
    }
    for (const auto& [site, habit] : now) {
        Habit& total = habits_[site];
        total = {habit.call,
                 habit.earlier.call.empty() ? total.earlier : habit.earlier,
                 total.repeated + habit.repeated,
                 total.varied + habit.varied,
                 total.in_turn + habit.in_turn,
                 total.several + habit.several};
    }
}

bool is_about_waiting(const Finding& finding) { return finding.message.ends_with(kWaitsInTurn); }

std::vector<Finding> CallHabits::findings(const Evidence& evidence) const {
    std::vector<Finding> found;
    for (const auto& [site, habit] : habits_) {
        const std::string method = last_part(habit.call);
        std::string message;
        if (habit.repeated >= kConvincing && habit.varied == 0) {
            message = fmt::format("{} is asked again about the same input{}: keep its first answer", method,
                                  habit.earlier.site == site ? "" : " as at " + habit.earlier.site.text());
        } else if (habit.in_turn >= kConvincing && habit.in_turn == cases_) {
            message = fmt::format("{} always follows {} ({}) on the same input: ask for both in one request", method,
                                  last_part(habit.earlier.call), habit.earlier.site.text());
        } else if (habit.several > 0 && method.starts_with("long_running") && waits_at_once(evidence, site, method)) {
            message = fmt::format("each {} {}", method, kWaitsInTurn);
        }
        if (message.empty() || site.file.empty()) continue;
        Finding& finding =
            found.emplace_back(start_finding(evidence, kWastefulCall, {site, ""}, habit.call, Pin::line));
        finding.title = "a needless call in " + finding.frame.function;
        finding.message = std::move(message);
        finding.is_about_answers = true;
    }
    return found;
}

}  // namespace mlassay
