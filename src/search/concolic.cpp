#include "search/concolic.h"

#include <ranges>
#include <set>

#include "base/text.h"
#include "model/protocol.h"
#include "search/candidates.h"

namespace mlassay {
namespace {

// A goal is tried several times, since one path may rule out what another allows.
constexpr int kMostAttempts = 5;
constexpr int kLastRound = 2;
// An integer with no more values than this is simply tried with all of them.
constexpr double kFewIntegers = 10'000;
constexpr std::size_t kMostInputsTried = 4;
constexpr std::size_t kMostValidPaths = 8;
constexpr std::size_t kMostSwitches = 6;

Expr with_outcome(const Expr& expression, bool outcome) { return outcome ? expression : Expr{"not", {expression}, {}}; }

Case with_short_lists(Case whole) {
    const std::vector<Site> sites = sites_of(whole);
    // From the last, since shortening a list removes the sites within it.
    for (const Site& site : std::views::reverse(sites)) {
        const auto* list = site.domain->as<List>();
        std::vector<Value>& items = value_at(whole, site).items;
        if (list != nullptr) items.resize(std::min(items.size(), std::max<std::size_t>(list->min, 1)));
    }
    return whole;
}

/// Adds a word to each text of several lines. Their number is not tracked, and code often reads the one after a
/// keyword.
std::vector<Case> with_another_word(const Case& ran) {
    std::vector<Case> cases;
    for (const Site& site : sites_of(ran)) {
        const auto* texts = site.domain->as<Texts>();
        if (texts == nullptr || !texts->multiline) continue;
        Case longer = ran;
        value_at(longer, site).atom = value_at(ran, site).text() + " a";
        if (is_valid(longer)) cases.push_back(std::move(longer));
    }
    return cases;
}

/// The goal, and the earlier conditions that share an input with it, directly or through each other.
std::vector<Expr> facts_for(const std::vector<Condition>& conditions, std::size_t index) {
    const Condition& goal = conditions[index];
    std::vector<Expr> facts{with_outcome(*goal.expression, !goal.outcome)};
    std::set<std::string> inputs(goal.inputs.begin(), goal.inputs.end());
    std::vector<bool> is_taken(index);
    for (std::size_t before = 0; before != facts.size();) {
        before = facts.size();
        for (std::size_t i = 0; i < index; ++i) {
            const Condition& earlier = conditions[i];
            const bool is_tied =
                std::ranges::any_of(earlier.inputs, [&](const std::string& name) { return inputs.contains(name); });
            if (is_taken[i] || !is_tied || !earlier.expression || !earlier.binds()) continue;
            is_taken[i] = true;
            facts.push_back(with_outcome(*earlier.expression, earlier.outcome));
            inputs.insert(earlier.inputs.begin(), earlier.inputs.end());
        }
    }
    return facts;
}

}  // namespace

Concolic::Concolic(std::vector<Literal> literals, std::uint64_t seed, SmtExchange exchange)
    : drawer_(std::move(literals), seed), exchange_(std::move(exchange)) {}

void Concolic::learn(const Case& ran, const Trace& trace, const Study& study) {
    const std::vector<Condition>& conditions = trace.conditions;
    const bool is_valid = trace.ending != Ending::unmet || trace.detail != "require";
    bool is_news = false;
    std::vector<Expr> preconditions;
    std::vector<int> rounds;
    std::map<std::pair<Spot, std::string>, int> visits;
    for (const Condition& condition : conditions) {
        rounds.push_back(condition.kind == "test" ? std::min(visits[{condition.spot, condition.kind}]++, kLastRound)
                                                  : 0);
        is_news |=
            !std::exchange(goals_[{condition.spot, condition.kind, condition.outcome, rounds.back()}].reached, true);
        if (condition.is_precondition && condition.expression)
            preconditions.push_back(with_outcome(*condition.expression, condition.outcome));
    }
    if (is_valid && !preconditions.empty() && (is_news || valid_paths_.empty()) &&
        valid_paths_.size() < kMostValidPaths) {
        valid_paths_.emplace_back(ran, std::move(preconditions));
    }

    std::set<Goal> planned_now;
    for (std::size_t i = 0; i < conditions.size(); ++i) {
        const Condition& condition = conditions[i];
        const Goal goal{condition.spot, condition.kind, !condition.outcome, rounds[i]};
        Progress& progress = goals_[goal];
        // Breaking a precondition is no goal. Meeting it stays a goal until some case has met them all.
        const bool is_way_in = !is_valid && i + 1 == conditions.size() && valid_paths_.empty();
        const bool is_wanted = is_way_in || (!progress.reached && !(condition.is_precondition && condition.outcome));
        if (!is_wanted || progress.attempts >= kMostAttempts || planned_now.contains(goal)) continue;
        ++progress.attempts;
        if (std::optional<Case> turned = turn(ran, conditions, i, progress, study)) {
            planned_now.insert(goal);
            planned_.emplace_back(is_way_in ? std::nullopt : std::optional(goal), std::move(*turned));
        }
    }
    if (!is_news || !is_valid) return;
    vary_switches(ran);
    for (Case& longer : with_another_word(ran)) planned_.emplace_back(std::nullopt, std::move(longer));
}

std::optional<Case> Concolic::turn(const Case& ran, const std::vector<Condition>& conditions, std::size_t index,
                                   Progress& progress, const Study& study) {
    const Condition& goal = conditions[index];
    bool is_impossible = false;
    if (goal.expression && exchange_) {
        Solution solution = solve_numbers(ran, facts_for(conditions, index), Aim::near, drawer_, exchange_);
        if (solution.status == Solution::Status::found) return std::move(solution.found);
        is_impossible = solution.status == Solution::Status::impossible;
    }
    // The last first: it is often the one that was added most recently.
    for (std::size_t i = 0; i < std::min(goal.inputs.size(), kMostInputsTried); ++i) {
        const std::string& name = goal.inputs[goal.inputs.size() - 1 - i];
        if (std::optional<Case> turned = try_input(ran, conditions, index, name, study)) return turned;
    }
    progress.impossible += is_impossible ? 1 : 0;
    if (is_impossible) backtrack(ran, conditions, index);
    if (!goal.expression && goal.inputs.size() > 1 && progress.attempts == 1) loosen(ran, goal);
    return std::nullopt;
}

/// Inputs are tried one at a time, which fails for a condition on several. This plans cases from which it may succeed:
/// with shorter lists, or with one of the inputs changed.
void Concolic::loosen(const Case& ran, const Condition& goal) {
    planned_.emplace_back(std::nullopt, with_short_lists(ran));
    const std::optional<Site> site = find_input(ran, goal.inputs.back());
    if (!site || site->domain->as<Choice>() == nullptr) return;
    for (Value& option : first_values(*site->domain, kMostSwitches)) {
        Case varied = ran;
        value_at(varied, *site) = std::move(option);
        if (is_valid(varied)) planned_.emplace_back(std::nullopt, std::move(varied));
    }
}

/// What rules a goal out may be a choice within its own line, such as which operand `max` took.
void Concolic::backtrack(const Case& ran, const std::vector<Condition>& conditions, std::size_t index) {
    if (index == 0) return;
    const Condition& previous = conditions[index - 1];
    if (previous.spot.place != conditions[index].spot.place || previous.kind != "test" || !previous.expression) return;
    Solution solution = solve_numbers(ran, facts_for(conditions, index - 1), Aim::near, drawer_, exchange_);
    if (solution.status == Solution::Status::found) planned_.emplace_back(std::nullopt, std::move(solution.found));
}

std::optional<Case> Concolic::try_input(const Case& ran, const std::vector<Condition>& conditions, std::size_t index,
                                        const std::string& name, const Study& study) {
    const std::optional<Site> site = find_input(ran, name);
    if (!site) return std::nullopt;
    std::vector<const Condition*> involved;
    for (std::size_t i = 0; i <= index; ++i) {
        if (has(conditions[i].inputs, name)) involved.push_back(&conditions[i]);
    }
    const auto first_that_turns = [&](const std::vector<Value>& values) -> std::optional<Case> {
        Json candidates = Json::array();
        for (const Value& value : values) candidates.push_back(as_candidate(*site->domain, value));
        const Json reply = values.empty() ? Json() : study(as_message(TryRequest{index, name, std::move(candidates)}));
        for (const Json& position : member(reply, "flips")) {
            Case turned = ran;
            value_at(turned, *site) = values.at(position);
            if (is_valid(turned)) return turned;
        }
        return std::nullopt;
    };
    std::optional<Case> turned = first_that_turns(candidates_for(*site, value_at(ran, *site), involved, drawer_));
    std::size_t count = 0;
    if (const auto* words = site->domain->as<Words>()) count = words->vocabulary->entries().size();
    if (const auto* ints = site->domain->as<Ints>(); ints != nullptr && !conditions[index].expression) {
        const double span = static_cast<double>(ints->max) - static_cast<double>(ints->min);
        if (span < kFewIntegers) count = static_cast<std::size_t>(span) + 1;
    }
    // Trying every value takes a moment, so it is done once for a condition.
    if (turned || count == 0 || !searched_.emplace(conditions[index].spot, conditions[index].kind).second)
        return turned;
    return first_that_turns(first_values(*site->domain, count));
}

/// Truth values and objects can't be tracked. So after a case that reached something new, each is given its other
/// values.
void Concolic::vary_switches(const Case& ran) {
    std::size_t count = 0;
    for (const Site& site : sites_of(ran)) {
        const auto* choice = site.domain->as<Choice>();
        if (choice == nullptr || site.path[0] != 0 || !choice->weights.empty()) continue;
        for (std::size_t i = 0; i < choice->options.size() && count < kMostSwitches; ++i) {
            const auto is_tracked = [&](std::size_t at) {
                return choice->options[at].recipe.is_number() || choice->options[at].recipe.is_string();
            };
            const std::size_t own = value_at(ran, site).index();
            if (i == own || (is_tracked(i) && is_tracked(own))) continue;
            Case varied = ran;
            value_at(varied, site) = indexed(i);
            if (!is_valid(varied)) continue;
            planned_.emplace_back(std::nullopt, std::move(varied));
            ++count;
        }
    }
}

std::optional<Case> Concolic::next() {
    // Cases for a goal come first. Of the others the newest does, since it got furthest into the program.
    std::erase_if(planned_, [&](const auto& plan) { return plan.first && goals_[*plan.first].reached; });
    if (planned_.empty()) return std::nullopt;
    const auto for_goal = std::ranges::find_if(planned_, [](const auto& plan) { return plan.first.has_value(); });
    const auto chosen = for_goal != planned_.end() ? for_goal : planned_.end() - 1;
    Case planned = std::move(chosen->second);
    planned_.erase(chosen);
    return planned;
}

std::optional<Case> Concolic::next_valid(const Case& drawn) {
    if (valid_paths_.empty() || !exchange_) return std::nullopt;
    const auto& [valid, facts] = drawer_.random().pick(valid_paths_);
    // The other arguments are new too, where that leaves the preconditions' inputs in their places.
    for (const Case* start : {&drawn, &valid}) {
        Solution solution = solve_numbers(*start, facts, Aim::spread, drawer_, exchange_);
        if (solution.status == Solution::Status::found) return std::move(solution.found);
    }
    return std::nullopt;
}

Effort Concolic::effort(const std::string& file, int first_line, int last_line) const {
    Effort worst = Effort::untracked;
    for (const auto& [goal, progress] : goals_) {
        const Place& place = goal.spot.place;
        if (place.file != file || place.line < first_line || place.line > last_line || goal.kind == "hazard") continue;
        Effort own = progress.impossible == progress.attempts ? Effort::impossible : Effort::failed;
        if (goal.round > 0 && own == Effort::impossible) own = Effort::untried;
        if (progress.reached || progress.attempts == 0) own = Effort::untried;
        worst = std::max(worst, own);
    }
    return worst;
}

}  // namespace mlassay
