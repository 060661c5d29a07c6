#include "model/axes.h"

#include <cctype>
#include <charconv>

#include "base/error.h"
#include "base/text.h"

namespace mlassay {
namespace {

using SizeOf = std::function<std::int64_t(const std::string&)>;

constexpr std::size_t kLongestExpression = 200;  // which also bounds the recursion

bool is_name_letter(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return std::isalnum(byte) != 0 || letter == '_' || byte >= 0x80;
}

class Evaluator {
public:
    /// With `only_syntax`, arithmetic faults don't count, since the sizes are made up.
    Evaluator(std::string_view expression, const SizeOf& size_of, bool only_syntax)
        : whole_(expression), rest_(expression), size_of_(size_of), only_syntax_(only_syntax) {}

    std::int64_t evaluate() {
        if (whole_.size() > kLongestExpression) throw unreadable();
        const std::int64_t result = sum();
        if (!rest_.empty()) throw unreadable();
        return result;
    }

private:
    std::int64_t sum() {
        std::int64_t result = product();
        while (true) {
            if (take("+")) {
                check(!__builtin_add_overflow(result, product(), &result));
            } else if (take("-")) {
                check(!__builtin_sub_overflow(result, product(), &result));
            } else {
                return result;
            }
        }
    }

    std::int64_t product() {
        std::int64_t result = operand();
        while (true) {
            if (take("*")) {
                check(!__builtin_mul_overflow(result, operand(), &result));
            } else if (take("//")) {
                const std::int64_t divisor = operand();
                check(divisor > 0 && result >= 0);
                if (divisor > 0) result /= divisor;
            } else {
                return result;
            }
        }
    }

    std::int64_t operand() {
        if (take("(")) {
            const std::int64_t result = sum();
            if (!take(")")) throw unreadable();
            return result;
        }
        const std::string word(rest_.begin(), std::ranges::find_if_not(rest_, is_name_letter));
        rest_.remove_prefix(word.size());
        if (word.empty()) throw unreadable();
        if (std::isdigit(static_cast<unsigned char>(word[0])) == 0) return size_of_(word);
        std::int64_t number = 0;
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
        if (error != std::errc() || *end != '\0') throw unreadable();
        return number;
    }

    bool take(std::string_view symbol) {
        const bool found = rest_.starts_with(symbol);
        if (found) rest_.remove_prefix(symbol.size());
        return found;
    }

    void check(bool is_defined) const {
        if (!is_defined && !only_syntax_) throw Error("the axis `{}` has no size here", whole_);
    }

    [[nodiscard]] Error unreadable() const {
        return Error("`{}` is no axis: separate names and sizes by spaces, as in \"batch 3 h w\"",
                     abbreviate(whole_, 40));
    }

    std::string_view whole_;
    std::string_view rest_;
    const SizeOf& size_of_;
    bool only_syntax_;
};

AxisTerm parse_term(std::string_view word) {
    if (word == "...") return {.variadic = true};
    AxisTerm term;
    word.remove_prefix(word.find('=') + 1);  // `rows=4` only documents the axis
    for (; word.starts_with('*') || word.starts_with('#'); word.remove_prefix(1)) term.variadic |= word[0] == '*';
    if (word.starts_with('_')) return term;
    term.expression = word;
    const SizeOf note_name = [&](const std::string& name) {
        term.names.push_back(name);
        return 1;
    };
    Evaluator(word, note_name, true).evaluate();
    if (term.variadic && term.names != std::vector{term.expression}) {
        throw Error("`*{}` is no axis: a star goes before a plain name", word);
    }
    return term;
}

}  // namespace

std::vector<AxisTerm> parse_axes(std::string_view text) {
    std::vector<AxisTerm> terms;
    for (const std::string& word : split_words(text)) terms.push_back(parse_term(word));
    return terms;
}

std::int64_t evaluate_axis(std::string_view expression, const SizeOf& size_of) {
    return Evaluator(expression, size_of, false).evaluate();
}

}  // namespace mlassay
