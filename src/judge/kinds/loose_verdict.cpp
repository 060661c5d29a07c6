#include <fmt/format.h>

#include "base/python_text.h"
#include "base/text.h"
#include "judge/kinds.h"
#include "model/display.h"
#include "services/chat/prompt.h"

namespace mlassay {
namespace {

// What a prompt asks about follows "whether" within a line or two.
constexpr std::size_t kReachOfQuestion = 80;
constexpr std::size_t kShortestVerdict = 3;

}  // namespace

std::string opposite_holding(const std::string& verdict, const std::string& prompt) {
    const std::string word = ascii_lower(verdict);
    const std::string text = ascii_lower(prompt);
    const bool is_words = std::ranges::all_of(word, [](char one) { return one == ' ' || (one >= 'a' && one <= 'z'); });
    if (word.size() < kShortestVerdict || !is_words) return "";
    const auto in_its_case = [&](const std::string& start) {
        return (verdict == ascii_upper(verdict) ? ascii_upper(start) : start) + verdict;
    };
    const std::vector<std::string> offered = verdicts_in_prompt(text);
    for (const std::string& other : has(offered, word) ? offered : std::vector<std::string>()) {
        if (other != word && other.ends_with(word)) return in_its_case(other.substr(0, other.size() - word.size()));
    }
    const std::size_t question = text.find("whether");
    const bool is_asked = offered.empty() && question != std::string::npos &&
                          contains(text.substr(question, kReachOfQuestion + word.size()), " " + word);
    return is_asked || contains(text, "not " + word) ? in_its_case("not ") : "";
}

Finding loose_verdict_finding(const Evidence& evidence, const Place& place, const std::string& verdict,
                              const std::string& opposite) {
    Finding finding = start_finding(evidence, kLooseVerdict, {place, ""}, verdict, Pin::line);
    finding.title = "a test in " + finding.frame.function + " that takes opposite replies alike";
    finding.message = fmt::format("the reply {} passes this test just as {} does: compare the whole reply",
                                  python_literal(opposite), python_literal(verdict));
    finding.is_about_answers = true;
    return finding;
}

}  // namespace mlassay
