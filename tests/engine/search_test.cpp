// How often the search finds a planted bug, over many seeds. The programs are fakes, so that this is quick.

#include <gmock/gmock.h>

#include <set>

#include "base/text.h"
#include "search/explorer.h"

namespace mlassay {
namespace {

using enum Verdict::Kind;
using Arguments = const std::vector<Value>&;
using Program = std::function<Verdict::Kind(Arguments, Trace&)>;

DomainPtr int_range(std::int64_t min, std::int64_t max) { return make_domain(Ints{min, max}); }

/// The parameters are named a, b, c and so on.
DomainPtr call_with(const std::vector<DomainPtr>& parameters) {
    Record call{{}, CallForm{.name = "f"}};
    char letter = 'a';
    for (const DomainPtr& domain : parameters) call.fields.push_back({std::string(1, letter++), domain});
    return make_domain(std::move(call));
}

Literal compared(const std::string& name, std::int64_t number) { return {number, name, true}; }

bool branch(Trace& trace, int number, bool is_taken) {
    trace.hits.push_back({"app.py", (2 * number) + (is_taken ? 1 : 0)});
    return is_taken;
}

/// Runs until `budget` cases were valid, or none is left. True if one failed.
bool explore(Explorer& explorer, const Program& program, int budget) {
    bool has_failed = false;
    for (int tries = 200 * budget; budget > 0 && tries > 0; --tries) {
        const std::optional<Case> next = explorer.next();
        if (!next) break;
        Trace trace;
        const Verdict::Kind verdict = program(next->arguments().value.items, trace);
        explorer.learn(*next, trace, verdict);
        has_failed |= verdict == failed;
        if (verdict != rejected) --budget;
    }
    return has_failed;
}

int percent_found(const DomainPtr& domain, const std::vector<Literal>& literals, const Program& program,
                  int budget = 100) {
    int found = 0;
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        Explorer explorer(domain, literals, seed, 1);
        if (explore(explorer, program, budget)) found += 2;
    }
    return found;
}

Program fails_if(const std::function<bool(Arguments)>& condition) {
    return [=](Arguments values, Trace&) { return condition(values) ? failed : passed; };
}

TEST(Search, TriesBothEndsFirst) {
    const DomainPtr domain = call_with({int_range(-1'000'000, 999'999), make_domain(Floats{0.25, 7.5})});
    EXPECT_EQ(percent_found(domain, {}, fails_if([](Arguments v) { return v[0].integer() == -1'000'000; }), 3), 100);
    EXPECT_EQ(percent_found(domain, {}, fails_if([](Arguments v) { return v[1].real() == 7.5; }), 3), 100);
    EXPECT_EQ(percent_found(domain, {}, fails_if([](Arguments v) { return v[0].integer() == 0; }), 10), 100);
}

TEST(Search, TriesTheCodesLiteralsAndTheirNeighbours) {
    for (const std::int64_t needle : {31336, 31337, 31338}) {
        EXPECT_EQ(percent_found(call_with({int_range(0, 1'000'000)}), {compared("a", 31337)},
                                fails_if([&](Arguments v) { return v[0].integer() == needle; })),
                  100);
    }
}

TEST(Search, BuildsTextsFromTheCodesOwn) {
    const DomainPtr domain = call_with({make_domain(Texts{0, 20})});
    const std::vector<Literal> literals{{std::string("total"), "a", true}, {std::string("$"), "a", true}};
    EXPECT_EQ(percent_found(domain, literals, fails_if([](Arguments v) { return v[0].text() == "total"; })), 100);
    EXPECT_GE(percent_found(domain, literals, fails_if([](Arguments v) {
                                return contains(v[0].text(), "total") && contains(v[0].text(), "$");
                            })),
              90);
}

TEST(Search, PairsTheLeastOfOneWithTheGreatestOfAnother) {
    EXPECT_GE(percent_found(call_with({int_range(1, 1000), int_range(1, 1000)}), {},
                            fails_if([](Arguments v) { return v[0].integer() == 1 && v[1].integer() == 1000; })),
              80);
}

TEST(Search, DoesNotNeglectOrdinaryValues) {
    EXPECT_GE(percent_found(call_with({int_range(0, 1000)}), {},
                            fails_if([](Arguments v) { return v[0].integer() / 100 == 6; })),
              90);
    EXPECT_GE(percent_found(call_with({make_domain(Floats{0, 1})}), {},
                            fails_if([](Arguments v) { return v[0].real() > 0.6 && v[0].real() < 0.7; })),
              90);
    EXPECT_GE(percent_found(call_with({make_domain(Floats{0, 1000})}), {},
                            fails_if([](Arguments v) { return v[0].real() > 0 && v[0].real() < 0.5; })),
              90);
}

TEST(Search, FindsEqualArgumentsAndRepeatedElements) {
    const auto is_inner = [](const Value& value) { return value.integer() > 10 && value.integer() < 99'990; };
    EXPECT_GE(percent_found(call_with({int_range(0, 100'000), int_range(0, 100'000)}), {},
                            fails_if([&](Arguments v) { return v[0].integer() == v[1].integer(); })),
              90);
    EXPECT_GE(percent_found(call_with({make_domain(List{int_range(0, 100'000), 0, 6})}), {}, fails_if([&](Arguments v) {
                                std::set<std::int64_t> seen;
                                return std::ranges::any_of(v[0].items, [&](const Value& item) {
                                    return is_inner(item) && !seen.insert(item.integer()).second;
                                });
                            })),
              50);
}

TEST(Search, FollowsCoverageIntoNestedBranches) {
    constexpr int kDepth = 5;
    const DomainPtr domain = call_with(std::vector<DomainPtr>(kDepth, int_range(0, 999)));
    const Program nested = [](Arguments values, Trace& trace) {
        for (int i = 0; i < kDepth; ++i) {
            if (!branch(trace, i, values[static_cast<std::size_t>(i)].integer() % 5 == 3)) return passed;
        }
        return failed;
    };
    const Program unseen = [&](Arguments values, Trace&) {
        Trace ignored;
        return nested(values, ignored);
    };
    EXPECT_GE(percent_found(domain, {}, nested, 400), 70);
    EXPECT_LE(percent_found(domain, {}, unseen, 400), 30);
}

TEST(Search, SpreadsTheValuesThatMeetAPrecondition) {
    std::multiset<std::int64_t> heads;
    Explorer explorer(call_with({int_range(1, 512), int_range(1, 16)}), {}, 0, 1);
    const Program program = [&](Arguments v, Trace&) {
        if (v[0].integer() % v[1].integer() != 0) return rejected;
        heads.insert(v[1].integer());
        return passed;
    };
    explore(explorer, program, 200);
    EXPECT_EQ(heads.size(), 200U);
    EXPECT_LT(heads.count(1), 100U);
    EXPECT_GE(std::set(heads.begin(), heads.end()).size(), 10U);
}

TEST(Search, TriesASmallDomainOnceInFullAndStops) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        std::vector<std::int64_t> tried;
        Explorer explorer(call_with({int_range(0, 29), int_range(0, 9)}), {}, seed, 100);
        const Program program = [&](Arguments v, Trace& trace) {
            branch(trace, 0, v[0].integer() > 5);
            tried.push_back((10 * v[0].integer()) + v[1].integer());
            return passed;
        };
        explore(explorer, program, 1000);
        EXPECT_EQ(tried.size(), 300U);
        EXPECT_EQ(std::set(tried.begin(), tried.end()).size(), 300U);
    }
}

TEST(Search, RepeatsAnInputOnlyForAProgramThatIsRandom) {
    for (const bool is_random : {false, true}) {
        int runs = 0;
        Explorer explorer(call_with({}), {}, 0, 7);
        const Program program = [&](Arguments, Trace& trace) {
            trace.used_randomness = is_random;
            ++runs;
            return passed;
        };
        explore(explorer, program, 100);
        EXPECT_EQ(runs, is_random ? 7 : 1);
    }
}

TEST(Search, SteersAroundAnArgumentThatNeverEnds) {
    int killed = 0;
    Explorer explorer(call_with({int_range(0, 2), int_range(0, 1000)}), {}, 0, 1);
    const Program program = [&](Arguments v, Trace& trace) {
        if (v[0].integer() != 0) return passed;
        trace.ending = Ending::out_of_time;
        ++killed;
        return ran_out;
    };
    explore(explorer, program, 100);
    EXPECT_THAT(killed, testing::AllOf(testing::Ge(1), testing::Le(5)));
}

TEST(Search, DependsOnItsSeedAlone) {
    const auto history = [](std::uint64_t seed) {
        std::vector<std::int64_t> tried;
        Explorer explorer(call_with({int_range(0, 1000), int_range(0, 1000), int_range(0, 9)}), {compared("a", 5)},
                          seed, 1);
        const Program program = [&](Arguments v, Trace& trace) {
            branch(trace, 0, v[0].integer() > v[1].integer());
            tried.push_back(v[0].integer());
            return passed;
        };
        explore(explorer, program, 100);
        return tried;
    };
    EXPECT_EQ(history(1), history(1));
    EXPECT_NE(history(1), history(2));
}

}  // namespace
}  // namespace mlassay
