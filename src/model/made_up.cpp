#include "model/made_up.h"

#include <map>
#include <mutex>

#include "base/text.h"
#include "model/display.h"
#include "model/stub_counts.h"

namespace mlassay {
namespace {

DomainPtr prose() {
    Choice choice;
    for (const char* text :
         {"Ada paid $25 for 3 tickets at 10 Market Street in London in 2019. The show was wonderful, but the seats "
          "were hard. Call 2025550123 to book.",
          "Great service!"}) {
        choice.options.push_back({text, python_literal(text)});
    }
    return make_domain(std::move(choice));
}

/// The simplest value of each is the most ordinary one, so a shrunk case keeps only the oddities that it needs.
const std::map<std::string, DomainPtr, std::less<>>& domains() {
    static const std::map<std::string, DomainPtr, std::less<>> table{
        {"flag", make_domain(Ints{0, 1})},  // 0 is true
        {"count", make_domain(Ints{0, std::ssize(kStubCounts) - 1})},
        {"mishap",
         make_domain(
             Choice{{{false, "no failure"}, {true, "a failure"}, {"lasting", "a failure at every try"}}, {18, 1, 1}})},
        {"option", make_domain(Choice{{{false, "left out"}, {true, "given"}}, {3, 1}})},
        {"past", make_domain(Choice{{{false, "its failure stands"}, {true, "its failure is passed over"}}, {1, 5}})},
        {"trouble", make_domain(Choice{{{"", "no trouble"},
                                        {"limit", "status 429, too many requests"},
                                        {"error", "status 500"},
                                        {"refusal", "status 400, a filtered prompt"},
                                        {"cut", "the connection breaks"}},
                                       {16, 2, 1, 1, 1}})},
        {"integer", make_domain(Ints{-2, 1000})},
        {"real", make_domain(Floats{-1000, 1000, 64, {}})},
        {"share", make_domain(Floats{0, 1, 64, {}})},
        {"text", make_domain(Union{{prose(), make_domain(Texts{1, 80, true})}})},
        {"line", make_domain(Union{{make_domain(Texts{0, 80, true}), prose()}, true})},
    };
    return table;
}

std::string kind_of(std::string_view question) { return last_part(question.substr(0, question.find_first_of(" ("))); }

/// For a question that lists its own answers: `user.choice(Hosted|Local) the class of backend`.
DomainPtr listed_names(std::string_view question) {
    // The search tells domains apart by their addresses, so each list has only one.
    static std::mutex mutex;
    static std::map<std::string, DomainPtr> known;
    const std::size_t start = question.find('(') + 1;
    const std::string names(question.substr(start, question.find(") ") - start));
    const std::scoped_lock lock(mutex);
    DomainPtr& domain = known[names];
    if (domain) return domain;
    Choice choice;
    for (const std::string& name : split(names, '|')) choice.options.push_back({name, name});
    return domain = make_domain(std::move(choice));
}

}  // namespace

Input real_input(const std::string& question, const std::string& text) {
    return {question, made_up_domain(question), {text, {}}};
}

DomainPtr made_up_domain(std::string_view question) {
    static const DomainPtr any_text = make_domain(Texts{0, SIZE_MAX});
    if (question.starts_with("real.")) return any_text;
    if (source_of_answer(question) == Field::Source::declared && !is_outage(question)) return nullptr;
    if (kind_of(question) == "choice") return listed_names(question);
    const auto found = domains().find(kind_of(question));
    return found == domains().end() ? nullptr : found->second;
}

Field::Source source_of_answer(std::string_view question) {
    if (question.starts_with("stub.") || is_detour(question)) return Field::Source::stubbed;
    return question.starts_with("user.") ? Field::Source::guessed : Field::Source::declared;
}

std::string subject_of(std::string_view question) { return std::string(question.substr(question.find(' ') + 1)); }

std::string describe_made_up(const Input& input) {
    const std::string kind = kind_of(input.call);
    if (kind == "flag") return input.value.integer() == 0 ? "True" : "False";
    if (kind == "count") return count_of(kStubCounts.at(input.value.index()), "item");
    return display(*input.domain, input.value);
}

}  // namespace mlassay
