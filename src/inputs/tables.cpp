#include "inputs/tables.h"

#include <fmt/ranges.h>

#include <map>
#include <set>

#include "base/text.h"

namespace mlassay {
namespace {

using Names = std::vector<std::string>;

constexpr int kMostTables = 120;
constexpr int kTablesWithoutProgress = 25;
constexpr std::size_t kMostShownColumns = 6;

const Json& unnamed_columns() {
    static const Json columns{{"x0", "amount"}, {"x1", "amount"}, {"x2", "amount"}, {"x3", "amount"}};
    return columns;
}

const Json& recipe_of(const Json& sketch) { return member(member(sketch, "recipe"), "table"); }

Json sketch_of(const Json& recipe) {
    Names names;
    for (const auto& [name, sort] : recipe.at("columns").items()) names.push_back(name);
    if (const std::size_t count = names.size(); count > kMostShownColumns) {
        names.resize(kMostShownColumns);
        names.back() = fmt::format("and {} more", count - kMostShownColumns + 1);
    }
    const std::string rows = recipe.at("rows") == "all"   ? "made-up rows"
                             : recipe.at("rows") == "one" ? "one made-up row"
                             : recipe.at("rows") == "far" ? "made-up rows, far from those it was fitted on,"
                                                          : "the later half of some made-up rows";
    const Json& sorts = recipe.at("columns");
    const std::string columns = recipe.at("is_array") == true
                                    ? count_of(sorts.size(), sorts.front() == "sentence" ? "sentence" : "number")
                                    : fmt::format("{}", fmt::join(names, ", "));
    return built_from({{"table", recipe}}, fmt::format("<{} of {}>", rows, columns));
}

Json frame_of(const Json& columns) { return sketch_of({{"columns", columns}, {"rows", "all"}, {"is_array", false}}); }

/// pandas quotes the labels that it misses. They are only candidates: the next attempt shows whether they help.
Names quoted_in(const Outcome& outcome) {
    Names names;
    for (const std::string& message : outcome.messages) {
        const Names parts = split(message, '\'');
        for (std::size_t i = 1; i + 1 < parts.size(); i += 2) names.push_back(parts[i]);
        if (!names.empty()) break;
    }
    if (outcome.exception == "AttributeError" && !names.empty()) return {names.back()};
    std::erase(names, "object");  // an index prints its type after its labels
    std::erase(names, "str");
    return names;
}

class ColumnFinder {
public:
    ColumnFinder(Tried failing, Path table, const Attempt& attempt)
        : best_(std::move(failing)), table_(std::move(table)), attempt_(attempt) {}

    Tried run() {
        offer_changes({unnamed_columns(), {{"x0", "x1", "x2", "x3"}}}, best_.outcome);
        for (int attempts = 0, last_progress = 0;
             !queue_.empty() && attempts < std::min(kMostTables, last_progress + kTablesWithoutProgress); ++attempts) {
            const auto [rank, state] = *queue_.begin();
            queue_.erase(queue_.begin());
            Example example = best_.example;
            example.at(table_) = frame_of(state.columns);
            Outcome outcome = attempt_(example, {});
            if (outcome.kind == Outcome::Kind::hopeless) break;
            if (outcome.passed()) return {std::move(example), std::move(outcome)};
            const bool is_news = offer_changes(state, outcome);
            const bool has_more = is_news && std::get<1>(rank) == 0;
            if (progress_of(outcome) < progress_of(best_.outcome) + (has_more ? 0 : 1)) continue;
            best_ = {std::move(example), std::move(outcome)};
            last_progress = attempts;
        }
        return std::move(best_);
    }

private:
    struct State {
        Json columns;
        std::vector<Names> groups;  // the columns that were asked for together, the last first
    };

    /// False where an earlier table ended in the same way.
    bool offer_changes(const State& state, const Outcome& outcome) {
        if (!endings_.emplace(progress_of(outcome), outcome.place(), outcome.message).second) return false;
        const auto offer = [&](State changed, int cost) {
            queue_.emplace(std::tuple(-progress_of(outcome), cost, ++offered_), std::move(changed));
        };
        for (Names missing : {quoted_in(outcome), outcome.facts.labels}) {
            std::erase_if(missing, [&](const std::string& one) { return one.empty() || state.columns.contains(one); });
            if (missing.empty()) continue;
            State wider = state.columns == unnamed_columns() ? State{Json::object(), {}} : state;
            for (const std::string& name : missing) wider.columns[name] = "amount";
            wider.groups.insert(wider.groups.begin(), missing);
            offer(std::move(wider), 0);
        }
        int cost = 0;
        for (const Names& group : state.groups) {
            ++cost;
            for (const std::string sort : {"word", "count", "date", "sentence", "file", "amount"}) {
                State changed = state;
                for (const std::string& name : group) changed.columns[name] = sort;
                if (changed.columns != state.columns) offer(std::move(changed), cost);
            }
        }
        return true;
    }

    Tried best_;
    Path table_;
    const Attempt& attempt_;
    /// Changes to the table that got furthest come first.
    std::map<std::tuple<std::int64_t, int, std::size_t>, State> queue_;
    std::set<std::tuple<std::int64_t, Place, std::string>> endings_;
    std::size_t offered_ = 0;
};

}  // namespace

Json first_frame() { return frame_of(unnamed_columns()); }

Json array_of(std::int64_t columns, const std::string& sort) {
    Json named = Json::object();
    for (std::int64_t i = 0; i < columns; ++i) named[fmt::format("x{}", i)] = sort;
    return sketch_of({{"columns", std::move(named)}, {"rows", "all"}, {"is_array", true}});
}

std::vector<Json> other_rows_of(const Json& sketch, bool gives_probabilities) {
    std::vector<Json> others;
    Json recipe = recipe_of(sketch);
    for (const std::string& rows : recipe.is_null() ? Names() : Names{"one", "later", "far"}) {
        if (rows == "far" && !gives_probabilities) continue;
        recipe["rows"] = rows;
        others.push_back(sketch_of(recipe));
    }
    return others;
}

Tried with_columns(Tried failing, const Attempt& attempt) {
    const auto is_frame = [](const Json& one) { return one == first_frame(); };
    for (const Path& part : {call_part(), constructor_part()}) {
        if (const std::vector<Path> tables = find_sketches(failing.example, part, is_frame); !tables.empty())
            return ColumnFinder(std::move(failing), tables[0], attempt).run();
    }
    return failing;
}

}  // namespace mlassay
