// Properties that must hold for every shape of constraint, and the minima that shrinking must reach.

#include <gmock/gmock.h>

#include <cmath>
#include <limits>
#include <set>

#include "base/text.h"
#include "model/constraint.h"
#include "model/display.h"
#include "model/recipe.h"
#include "model/stored_case.h"
#include "search/mutate.h"
#include "search/order.h"
#include "search/relevance.h"
#include "search/shrink.h"

namespace mlassay {
namespace {

constexpr std::int64_t kLeast = std::numeric_limits<std::int64_t>::min();
constexpr std::int64_t kGreatest = std::numeric_limits<std::int64_t>::max();

Json constraint(const std::string& kind, Json fields = Json::object()) {
    fields["kind"] = kind;
    return fields;
}

Json ints(std::int64_t min, std::int64_t max) { return constraint("ints", {{"min", min}, {"max", max}}); }
Json floats(double min, double max, int width = 64) {
    return constraint("floats", {{"min", min}, {"max", max}, {"width", width}});
}
Json texts(int min, int max) { return constraint("texts", {{"min_len", min}, {"max_len", max}}); }
Json froms(const std::vector<Json>& elements) { return constraint("froms", {{"elements", elements}}); }
Json anys(const std::vector<Json>& members) { return constraint("anys", {{"members", members}}); }
Json tuples(const std::vector<Json>& members) { return constraint("tuples", {{"members", members}}); }
Json lists(const Json& element, int min, int max) {
    return constraint("lists", {{"element", element}, {"min_len", min}, {"max_len", max}});
}
Json dicts(const Json& keys, const Json& values, int min, int max) {
    return constraint("dicts", {{"keys", keys}, {"values", values}, {"min_size", min}, {"max_size", max}});
}

DomainPtr parse(const Json& description) {
    ConstraintContext context;
    context.vocabulary = [](const std::string& name) {
        return std::make_shared<const Vocabulary>(
            std::vector<Vocabulary::Entry>{{"Dog", "/m/1"}, {"Hot dog", "/m/2"}, {"Café", "/m/3"}}, name == "sample");
    };
    return parse_constraint(description, {"app.py", 1}, context);
}

DomainPtr call_of(const std::vector<std::pair<std::string, Json>>& parameters) {
    Record call{{}, CallForm{.name = "f"}};
    for (const auto& [name, description] : parameters) call.fields.push_back({name, parse(description)});
    return make_domain(std::move(call));
}

Case case_of(const DomainPtr& domain, Value value) { return {{{"", domain, std::move(value)}}, 7}; }
std::string shown(const Case& whole) { return display(*whole.arguments().domain, whole.arguments().value); }

std::vector<Json> plain_shapes() {
    return {ints(0, 0),
            ints(-5, 5),
            ints(-9, -3),
            ints(kLeast, kGreatest),
            ints(kLeast, kLeast + 2),
            ints(kGreatest - 2, kGreatest),
            constraint("ints"),
            constraint("bools"),
            constraint("floats"),
            constraint("floats", {{"allow_nan", true}, {"allow_inf", true}}),
            constraint("floats", {{"min", 0}, {"max", 1}, {"exclude_min", true}, {"exclude_max", true}, {"width", 16}}),
            constraint("floats", {{"width", 16}}),
            floats(0.5, 0.5),
            floats(0.1, 0.3, 32),
            floats(-1e-300, 1e-300),
            floats(-1.7e308, 1.7e308),
            floats(1, std::nextafter(1.0, 2.0)),
            texts(0, 0),
            texts(1, 1),
            texts(3, 12),
            constraint("texts", {{"visible", true}}),
            froms({nullptr, "a", 1, 1.5, true}),
            constraint("words", {{"vocabulary", "exact"}}),
            constraint("words", {{"vocabulary", "sample"}})};
}

std::vector<Json> shapes() {
    const std::vector<Json> plain = plain_shapes();
    std::vector<Json> all = plain;
    all.insert(all.end(), {tuples({}), constraint("int_lists"), constraint("np_shapes"), constraint("np_arrays"),
                           constraint("images", {{"form", "path"}}), lists(ints(0, 1), 40, 60),
                           dicts(constraint("bools"), ints(0, 3), 2, 9), dicts(ints(1, 12), texts(0, 2), 12, 12),
                           dicts(tuples({ints(0, 1), froms({"a", "b"})}), ints(0, 1), 3, 4)});
    for (const Json& keys : plain) all.push_back(dicts(keys, ints(0, 2), 1, 3));
    Random random(1);
    for (int i = 0; i < 10; ++i) {
        const Json either = anys({random.pick(plain), nullptr, random.pick(plain)});
        all.push_back(lists(tuples({either, random.pick(plain)}), i % 3, 3));
        all.push_back(anys({lists(lists(either, 0, 2), 1, 2), dicts(texts(0, 3), either, 0, 2)}));
    }
    return all;
}

/// Literals that lie outside most domains, or are of the wrong type for them.
std::vector<Literal> literals() {
    return {{kLeast, "x", true},
            {kGreatest, "", true},
            {std::int64_t{3}, "x", true},
            {0.2, "x", true},
            {1e308, "", true},
            {std::numeric_limits<double>::infinity(), "x", true},
            {std::string(), "x", true},
            {std::string("dog"), "x", true},
            {std::string("naïve 日本\n"), "", true},
            {std::string(100, 'z'), "", false}};
}

std::vector<Case> sample(const DomainPtr& domain, int count) {
    Drawer drawer(literals(), 11);
    std::vector<Case> cases;
    cases.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) cases.push_back(case_of(domain, drawer.draw(*domain, static_cast<Style>(i % 3))));
    return cases;
}

template <typename Check>
void for_every_shape(Check check) {
    for (const Json& shape : shapes()) {
        SCOPED_TRACE(to_text(shape));
        check(call_of({{"x", shape}}));
    }
}

std::optional<Case> through_store(const Case& whole, const DomainPtr& domain) {
    return restore_case(Json::parse(to_text(store_case(whole))), domain, [](const std::string&) { return nullptr; });
}

TEST(EveryShape, DrawnValuesAreValidAndCanBeBuilt) {
    for_every_shape([](const DomainPtr& domain) {
        for (const Case& drawn : sample(domain, 90)) {
            ASSERT_TRUE(is_valid(drawn)) << shown(drawn);
            ASSERT_TRUE(make_recipe(*domain, drawn.arguments().value).has_value()) << shown(drawn);
        }
    });
}

TEST(EveryShape, ASeedDecidesTheValues) {
    for_every_shape([](const DomainPtr& domain) {
        EXPECT_EQ(fingerprint(sample(domain, 10).back()), fingerprint(sample(domain, 10).back()));
    });
}

TEST(EveryShape, MutantsAreValid) {
    for_every_shape([](const DomainPtr& domain) {
        Drawer drawer(literals(), 5);
        for (Case mutant : sample(domain, 4)) {
            for (int generation = 0; generation < 15; ++generation) {
                mutant = mutate(mutant, drawer);
                ASSERT_TRUE(is_valid(mutant)) << shown(mutant);
            }
        }
    });
}

TEST(EveryShape, FirstValuesAreValidAndDifferent) {
    for_every_shape([](const DomainPtr& domain) {
        const std::vector<Value> values = first_values(*domain, 30);
        ASSERT_THAT(values.size(), testing::AllOf(testing::Ge(1U), testing::Le(30U)));
        EXPECT_EQ(fingerprint(values[0]), fingerprint(simplest(*domain)));
        std::set<std::uint64_t> seen;
        for (const Value& value : values) {
            ASSERT_TRUE(contains(*domain, value)) << display(*domain, value);
            ASSERT_TRUE(seen.insert(fingerprint(value)).second) << display(*domain, value);
        }
    });
}

TEST(EveryShape, StoredCasesComeBackTheSame) {
    for_every_shape([](const DomainPtr& domain) {
        for (const Case& drawn : sample(domain, 20)) {
            const std::optional<Case> restored = through_store(drawn, domain);
            ASSERT_TRUE(restored.has_value()) << shown(drawn);
            ASSERT_EQ(fingerprint(*restored), fingerprint(drawn)) << shown(drawn);
            ASSERT_EQ(restored->seed, drawn.seed);
        }
    });
}

TEST(StoredCase, FindsItsMemberByTheNamesOfItsSides) {
    const auto either = [](const std::vector<std::string>& sides) {
        Union shapes;
        for (const std::string& side : sides) shapes.members.push_back(make_domain(Record{{}, AxisForm{side}}));
        return make_domain(std::move(shapes));
    };
    const Case stored = case_of(either({"n+1"}), indexed(0, {Value()}));
    EXPECT_EQ(through_store(stored, either({"n", "n+1"})).value_or(stored).arguments().value.index(), 1U);
    EXPECT_TRUE(through_store(stored, either({"renamed"})).has_value());
}

TEST(EveryShape, ACaseOfAnotherShapeComesBackValidOrNotAtAll) {
    std::vector<Json> stored;
    for_every_shape([&](const DomainPtr& domain) { stored.push_back(store_case(sample(domain, 2).back())); });
    for_every_shape([&](const DomainPtr& domain) {
        for (const Json& other : stored) {
            const std::optional<Case> restored = restore_case(other, domain, nullptr);
            ASSERT_TRUE(!restored || is_valid(*restored)) << other;
        }
    });
}

TEST(EveryShape, ShrinkingKeepsTheFailureAndNeverGrows) {
    for_every_shape([](const DomainPtr& domain) {
        for (const Case& start : sample(domain, 3)) {
            // As irregular as a failure can be.
            const auto fails = [&](const Case& whole) { return fingerprint(whole) % 3 == fingerprint(start) % 3; };
            int budget = 40;
            const Case smallest = shrink(start, [&](Case& candidate) {
                EXPECT_TRUE(is_valid(candidate)) << shown(candidate);
                EXPECT_GE(budget, 0) << "it went on after the budget ran out";
                if (budget-- == 0) return TrialResult::no_budget;
                return fails(candidate) ? TrialResult::same_failure : TrialResult::something_else;
            });
            ASSERT_TRUE(fails(smallest));
            ASSERT_FALSE(is_simpler(start, smallest)) << shown(start) << " became " << shown(smallest);
        }
    });
}

TEST(FirstValues, ListASmallDomainInFull) {
    const auto count = [](const Json& shape) { return first_values(*parse(shape), 1000).size(); };
    EXPECT_EQ(count(ints(-2, 4)), 7U);
    EXPECT_EQ(count(ints(kGreatest - 2, kGreatest)), 3U);
    EXPECT_EQ(count(tuples({ints(1, 3), constraint("bools"), froms({1, 2})})), 12U);
    EXPECT_EQ(count(anys({nullptr, ints(1, 3)})), 4U);
    EXPECT_EQ(count(lists(constraint("bools"), 0, 3)), 15U);
}

TEST(Contains, RefusesWhatLiesOutside) {
    const auto holds = [](const Json& shape, const Value& value) { return contains(*parse(shape), value); };
    EXPECT_FALSE(holds(ints(1, 3), indexed(0)));
    EXPECT_FALSE(holds(ints(1, 3), indexed(4)));
    EXPECT_FALSE(holds(ints(1, 3), {2.0, {}}));
    EXPECT_FALSE(holds(floats(0, 1), {std::nan(""), {}}));
    EXPECT_FALSE(holds(floats(0, 1), {1.0001, {}}));
    EXPECT_FALSE(holds(floats(0, 1, 32), {0.1, {}}));
    EXPECT_TRUE(holds(texts(2, 2), {std::string("日本"), {}}));
    EXPECT_FALSE(holds(texts(2, 2), {std::string("é"), {}}));
    EXPECT_FALSE(holds(froms({1, 2}), indexed(2)));
    EXPECT_FALSE(holds(lists(ints(0, 1), 1, 2), {}));
    const Value entry{{}, {indexed(1), indexed(1)}};
    EXPECT_TRUE(holds(dicts(ints(0, 5), ints(0, 5), 0, 2), {{}, {entry}}));
    EXPECT_FALSE(holds(dicts(ints(0, 5), ints(0, 5), 0, 2), {{}, {entry, entry}}));
}

TEST(Constraints, ImpossibleOnesAreRefused) {
    Json deep = ints(0, 1);
    for (int i = 0; i < 70; ++i) deep = lists(deep, 0, 1);
    for (const Json& shape :
         {ints(2, 1), floats(2, 1), floats(0.1, 0.1, 16), floats(0, 1, 8), texts(-1, 2), texts(3, 2), froms({}),
          anys({}), dicts(constraint("bools"), ints(0, 1), 3, 3), dicts(lists(ints(0, 1), 0, 1), ints(0, 1), 0, 1),
          lists(lists(ints(0, 1), 9999, 9999), 9999, 9999), constraint("unheard_of"), deep}) {
        EXPECT_THROW(parse(shape), AnnotationError) << shape;
    }
}

TEST(StoredCase, SurvivesReorderedParametersAndOptions) {
    const DomainPtr before = call_of({{"mode", froms({"a", "b", "c"})}, {"size", anys({nullptr, ints(1, 9)})}});
    const DomainPtr after = call_of({{"size", anys({texts(1, 2), ints(0, 99), nullptr})},
                                     {"fresh", ints(4, 5)},
                                     {"mode", froms({"c", "new", "a", "b"})}});
    const auto restored = through_store(case_of(before, {{}, {indexed(2), indexed(1, {indexed(6)})}}), after);
    ASSERT_TRUE(restored.has_value());
    EXPECT_EQ(shown(*restored), R"(f(size=6, fresh=4, mode="c"))");
}

TEST(StoredCase, IsDroppedWhereItsValueIsNoLongerAllowed) {
    const Case stored =
        case_of(call_of({{"n", ints(0, 9)}, {"mode", froms({"a", "b"})}}), {{}, {indexed(7), indexed(1)}});
    EXPECT_FALSE(through_store(stored, call_of({{"n", ints(0, 6)}, {"mode", froms({"a", "b"})}})));
    EXPECT_FALSE(through_store(stored, call_of({{"n", ints(0, 9)}, {"mode", froms({"a", "c"})}})));
}

TEST(StoredCase, KeepsAnswersOnlyForCallsThatAreKnown) {
    const DomainPtr arguments = call_of({});
    const DomainPtr answers = parse(ints(0, 9));
    const Case whole{{{"", arguments, {}}, {"service.call", answers, indexed(4)}}, 1};
    const auto restored =
        restore_case(store_case(whole), arguments, [&](const std::string&) { return DomainPtr(answers); });
    ASSERT_TRUE(restored.has_value());
    EXPECT_EQ(fingerprint(*restored), fingerprint(whole));
    EXPECT_FALSE(through_store(whole, arguments));
}

using Arguments = const std::vector<Value>&;
using Predicate = std::function<bool(Arguments)>;

Trial trial_of(const Predicate& fails, const Predicate& is_allowed = nullptr) {
    return [=](Case& candidate) {
        Arguments values = candidate.arguments().value.items;
        if (is_allowed && !is_allowed(values)) return TrialResult::inconclusive;
        return fails(values) ? TrialResult::same_failure : TrialResult::something_else;
    };
}

/// What the failing cases among many shrink to.
std::set<std::string> minima(const DomainPtr& domain, const Predicate& fails, const Predicate& is_allowed = nullptr) {
    const Trial trial = trial_of(fails, is_allowed);
    std::set<std::string> found;
    int starts = 0;
    for (Case& start : sample(domain, 600)) {
        if (trial(start) == TrialResult::same_failure && starts++ < 20) found.insert(shown(shrink(start, trial)));
    }
    return found;
}

using testing::ElementsAre;

TEST(Shrink, FindsTheThresholdOfAnInteger) {
    const DomainPtr wide = call_of({{"n", ints(kLeast, kGreatest)}});
    EXPECT_THAT(minima(wide, [](Arguments v) { return v[0].integer() >= 12345; }), ElementsAre("f(n=12345)"));
    EXPECT_THAT(minima(wide, [](Arguments v) { return v[0].integer() < -77; }), ElementsAre("f(n=-78)"));
    EXPECT_THAT(minima(call_of({{"n", ints(4, 4000)}}), [](Arguments v) { return v[0].integer() % 4 != 0; }),
                ElementsAre("f(n=5)"));
}

TEST(Shrink, FindsARoundFloat) {
    EXPECT_THAT(minima(call_of({{"x", floats(-1e6, 1e6)}}), [](Arguments v) { return v[0].real() > 41.5; }),
                ElementsAre("f(x=42.0)"));
    EXPECT_THAT(minima(call_of({{"x", floats(0, 1)}}), [](Arguments v) { return std::abs(v[0].real() - 0.5) < 0.25; }),
                ElementsAre("f(x=0.3)"));
}

TEST(Shrink, KeepsOnlyWhatAListOrTextNeeds) {
    const auto has_large = [](Arguments v) {
        return std::ranges::any_of(v[0].items, [](const Value& item) { return item.integer() > 50; });
    };
    EXPECT_THAT(minima(call_of({{"x", lists(ints(0, 100), 0, 30)}}), has_large), ElementsAre("f(x=[51])"));
    EXPECT_THAT(minima(call_of({{"x", lists(ints(0, 100), 0, 30)}}), [](Arguments v) { return v[0].items.size() > 2; }),
                ElementsAre("f(x=[0, 0, 0])"));
    EXPECT_THAT(minima(call_of({{"s", texts(0, 30)}}), [](Arguments v) { return contains(v[0].text(), "dog"); }),
                ElementsAre(R"(f(s="dog"))"));
}

TEST(Shrink, MovesPartsThatAPreconditionTies) {
    const DomainPtr domain = call_of({{"blocks", ints(1, 8)}, {"depths", lists(ints(1, 5), 1, 8)}});
    EXPECT_THAT(minima(
                    domain, [](Arguments v) { return v[0].integer() >= 2; },
                    [](Arguments v) { return v[0].index() == v[1].items.size(); }),
                ElementsAre("f(blocks=2, depths=[1, 1])"));
    EXPECT_THAT(minima(call_of({{"a", ints(0, 20)}, {"b", ints(0, 20)}}),
                       [](Arguments v) { return v[0].integer() == v[1].integer() && v[0].integer() >= 3; }),
                ElementsAre("f(a=3, b=3)"));
}

TEST(Relevance, NamesOnlyTheArgumentsThatMatter) {
    const DomainPtr domain = call_of({{"a", ints(0, 99)}, {"noise", texts(0, 9)}, {"b", constraint("bools")}});
    const Case failing = case_of(domain, {{}, {indexed(50), {std::string(), {}}, indexed(1)}});
    const auto parts =
        relevant_parts(failing, {}, trial_of([](Arguments v) { return v[0].integer() >= 50 && v[2].index() == 1; }), 1);
    ASSERT_TRUE(parts.has_value());
    EXPECT_THAT(*parts,
                ElementsAre(testing::Field(&RelevantPart::name, "a"), testing::Field(&RelevantPart::name, "b")));
    EXPECT_FALSE(relevant_parts(failing, {}, [](Case&) { return TrialResult::no_budget; }, 1));
}

}  // namespace
}  // namespace mlassay
