#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "model/trace.h"
#include "search/numeric_solver.h"

namespace mlassay {

/// How far the search got with the outcomes of the conditions on some lines.
enum class Effort : std::uint8_t { untracked, untried, impossible, failed };

/// Makes new cases from the conditions that tracked cases met. A *goal* is an outcome of a condition, or the failure of
/// an index, key, division or conversion. To *turn* a condition is to find inputs that give it its other outcome.
class Concolic {
public:
    /// `exchange` leads to Z3. Without it, numbers are only tried one at a time, like texts.
    Concolic(std::vector<Literal> literals, std::uint64_t seed, SmtExchange exchange);

    /// Call it before the process that ran the case runs another.
    void learn(const Case& ran, const Trace& trace, const Study& study);

    /// A case for some goal that is still open.
    std::optional<Case> next();

    /// A new case that meets the preconditions, once one such has been learned.
    std::optional<Case> next_valid(const Case& drawn);

    [[nodiscard]] Effort effort(const std::string& file, int first_line, int last_line) const;

private:
    struct Goal {
        Spot spot;
        std::string kind;
        bool outcome;
        int round = 0;  // of a loop: `all(...)` needs its second element to pass as well as its first

        auto operator<=>(const Goal&) const = default;
    };
    struct Progress {
        bool reached = false;
        int attempts = 0;
        int impossible = 0;
    };

    std::optional<Case> turn(const Case& ran, const std::vector<Condition>& conditions, std::size_t index,
                             Progress& progress, const Study& study);
    std::optional<Case> try_input(const Case& ran, const std::vector<Condition>& conditions, std::size_t index,
                                  const std::string& name, const Study& study);
    void backtrack(const Case& ran, const std::vector<Condition>& conditions, std::size_t index);
    void loosen(const Case& ran, const Condition& goal);
    void vary_switches(const Case& ran);

    Drawer drawer_;
    SmtExchange exchange_;
    std::map<Goal, Progress> goals_;
    std::set<std::pair<Spot, std::string>> searched_;  // with every value of an input
    std::deque<std::pair<std::optional<Goal>, Case>> planned_;
    std::vector<std::pair<Case, std::vector<Expr>>> valid_paths_;
};

}  // namespace mlassay
