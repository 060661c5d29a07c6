#include "search/numeric_solver.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "base/text.h"
#include "model/number.h"
#include "search/smt.h"

namespace mlassay {
namespace {

// `rlimit` bounds the work of one check at some tens of milliseconds, and alike on every machine.
constexpr std::string_view kOpening =
    "(reset)(set-option :pp.decimal true)(set-option :pp.decimal_precision 24)(set-option :rlimit 300000)";
constexpr std::size_t kMostPinned = 12;
constexpr std::size_t kLongestSolvedList = 2000;
constexpr int kDrawsPerInput = 2;

struct Unknown {
    std::string name;
    Site site;
    Term term;
};

std::optional<Atom> number_of(const Constant& option) {
    if (option.recipe.is_number_integer()) return option.recipe.get<std::int64_t>();
    return option.recipe.is_number() ? std::optional<Atom>(option.recipe.get<double>()) : std::nullopt;
}

/// What the program sees of a value. Nothing for one that is no finite number.
std::optional<Atom> number_of(const Domain& domain, const Value& value) {
    if (domain.as<List>() != nullptr) return static_cast<std::int64_t>(value.items.size());
    if (const auto* choice = domain.as<Choice>()) return number_of(choice->options[value.index()]);
    const bool is_number =
        domain.as<Ints>() != nullptr || (domain.as<Floats>() != nullptr && std::isfinite(value.real()));
    return is_number ? std::optional(value.atom) : std::nullopt;
}

void collect_inputs(const Expr& expression, std::set<std::string>& names) {
    if (expression.op == "input") names.insert(std::get<std::string>(expression.leaf));
    for (const Expr& operand : expression.operands) collect_inputs(operand, names);
}

std::string relation(std::string_view op, const Term& term, const Atom& number) {
    const bool fits = term.sort == Sort::real || number.index() == 0;
    return fmt::format("({} {} {})", op, fits ? term.text : "(to_real " + term.text + ")",
                       smt_number(number, fits ? term.sort : Sort::real));
}

std::string bounds_of(const Unknown& unknown) {
    const auto between = [&](const Atom& min, const Atom& max) {
        return fmt::format("(and {} {})", relation(">=", unknown.term, min), relation("<=", unknown.term, max));
    };
    const Domain& domain = *unknown.site.domain;
    if (const auto* ints = domain.as<Ints>()) return between(ints->min, ints->max);
    if (const auto* floats = domain.as<Floats>()) return between(floats->min, floats->max);
    if (const auto* list = domain.as<List>()) {
        return between(static_cast<std::int64_t>(list->min),
                       static_cast<std::int64_t>(std::min(list->max, std::max(list->min, kLongestSolvedList))));
    }
    std::string options = "(or false";
    for (const Constant& option : std::get<Choice>(domain.shape).options) {
        if (const std::optional<Atom> number = number_of(option)) options += " " + relation("=", unknown.term, *number);
    }
    return options + ")";
}

class Query {
public:
    Query(const Case& start, Drawer& drawer, const SmtExchange& exchange)
        : start_(start), drawer_(drawer), exchange_(exchange) {}

    Solution solve(const std::vector<Expr>& facts, Aim aim) {
        const std::optional<std::string> problem = state(facts);
        const std::string status = problem ? ask(*problem + "(check-sat)") : "";
        if (status != "sat") return {status == "unsat" ? Solution::Status::impossible : Solution::Status::unknown, {}};
        std::optional<Case> found = read_model();
        for (std::size_t i = unknowns_.size(); i > 1; --i)
            std::swap(unknowns_[i - 1], unknowns_[drawer_.random().below(i)]);
        // A list that changes its length loses or gains inputs, so lengths get the first chance to stay.
        if (aim == Aim::near)
            std::ranges::stable_partition(unknowns_,
                                          [](const Unknown& one) { return one.site.domain->as<List>() != nullptr; });
        for (std::size_t i = 0; i < std::min(unknowns_.size(), kMostPinned); ++i) pin(unknowns_[i], aim);
        if (ask("(check-sat)") == "sat") {
            if (std::optional<Case> pinned = read_model()) found = std::move(pinned);
        }
        return found ? Solution{Solution::Status::found, std::move(*found)} : Solution{};
    }

private:
    std::optional<std::string> state(const std::vector<Expr>& facts) {
        std::set<std::string> names;
        for (const Expr& fact : facts) collect_inputs(fact, names);
        SmtWriter writer;
        std::string assertions;
        for (const std::string& name : names) {
            const std::optional<Site> site = find_input(start_, name);
            const std::optional<Atom> number = site ? number_of(*site->domain, value_at(start_, *site)) : std::nullopt;
            if (!number) return std::nullopt;
            const bool may_be_real = site->domain->as<Choice>() != nullptr &&
                                     std::ranges::any_of(site->domain->as<Choice>()->options, [](const Constant& one) {
                                         return one.recipe.is_number_float();
                                     });
            unknowns_.push_back(
                {name, *site, writer.declare(name, number->index() == 1 || may_be_real ? Sort::real : Sort::integer)});
            assertions += fmt::format("(assert {})", bounds_of(unknowns_.back()));
        }
        for (const Expr& fact : facts) assertions += fmt::format("(assert {})", writer.write(fact).text);
        return std::string(kOpening) + writer.preamble() + assertions + "(push)";
    }

    std::string ask(const std::string& commands) {
        const std::optional<std::string> reply = is_broken_ ? std::nullopt : exchange_(commands);
        is_broken_ = !reply;
        return reply ? std::string(trim(*reply)) : "";
    }

    /// Keeps the assertion if everything can still hold with it.
    bool insist(std::string_view op, const Unknown& unknown, const std::optional<Atom>& number) {
        if (!number) return false;
        if (ask(fmt::format("(push)(assert {})(check-sat)", relation(op, unknown.term, *number))) == "sat") return true;
        ask("(pop)");
        return false;
    }

    void pin(const Unknown& unknown, Aim aim) {
        const Domain& domain = *unknown.site.domain;
        if (aim == Aim::near && insist("=", unknown, number_of(domain, value_at(start_, unknown.site)))) return;
        if (aim == Aim::near && domain.as<List>() != nullptr) {
            const auto length = static_cast<std::int64_t>(value_at(start_, unknown.site).items.size());
            if (insist("=", unknown, length + 1) || insist("<=", unknown, length + 4)) return;
        }
        std::optional<Atom> drawn;
        for (int draws = 0; draws < kDrawsPerInput; ++draws) {
            drawn = number_of(domain, drawer_.draw(domain, Style::mixed, unknown.site.name));
            if (insist("=", unknown, drawn)) return;
        }
        const bool upward = drawer_.random().chance(0.5);
        if (!insist(upward ? ">=" : "<=", unknown, drawn)) insist(upward ? "<=" : ">=", unknown, drawn);
    }

    std::optional<Case> read_model() {
        std::string commands;
        for (const Unknown& unknown : unknowns_)
            commands += fmt::format("(eval {} :completion true)", unknown.term.text);
        const std::vector<std::string> lines = split(ask(commands), '\n');
        if (lines.size() != unknowns_.size()) return std::nullopt;
        Case solved = start_;
        for (std::size_t i = 0; i < unknowns_.size(); ++i) {
            const std::optional<Atom> number = read_smt_number(lines[i], unknowns_[i].term.sort);
            if (!number) return std::nullopt;
            // It is gone if its list has just been shortened.
            if (const std::optional<Site> site = find_input(solved, unknowns_[i].name))
                assign(value_at(solved, *site), *site, *number);
        }
        return is_valid(solved) ? std::optional(std::move(solved)) : std::nullopt;
    }

    void assign(Value& value, const Site& site, const Atom& number) {
        if (const auto* floats = site.domain->as<Floats>()) {
            value.atom = std::clamp(round_to_width(as_real(number), floats->width) + 0.0, floats->min, floats->max);
        } else if (const auto* choice = site.domain->as<Choice>()) {
            const auto distance = [&](const Constant& option) {
                return number_of(option) ? std::abs(as_real(*number_of(option)) - as_real(number)) : HUGE_VAL;
            };
            value.atom = std::ranges::min_element(choice->options, {}, distance) - choice->options.begin();
        } else if (const auto* list = site.domain->as<List>()) {
            drawer_.resize(value, *list, static_cast<std::size_t>(std::get<std::int64_t>(number)), site.name);
        } else {
            value.atom = number;
        }
    }

    const Case& start_;
    Drawer& drawer_;
    const SmtExchange& exchange_;
    std::vector<Unknown> unknowns_;
    bool is_broken_ = false;
};

}  // namespace

Solution solve_numbers(const Case& start, const std::vector<Expr>& facts, Aim aim, Drawer& drawer,
                       const SmtExchange& exchange) {
    return Query(start, drawer, exchange).solve(facts, aim);
}

}  // namespace mlassay
