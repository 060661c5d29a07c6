#include "scan/syntax/tokens.h"

#include <algorithm>
#include <string>
#include <utility>

namespace mlassay::syntax {
namespace {

// Well within Python's own limits.
constexpr std::size_t kDeepest = 40;
constexpr std::size_t kLongestNumber = 600;

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
char lower(char letter) { return static_cast<char>(letter | ' '); }
bool starts_name(char letter) { return (lower(letter) >= 'a' && lower(letter) <= 'z') || letter == '_'; }
bool is_quote(char letter) { return letter == '"' || letter == '\''; }

bool is_keyword(std::uint64_t code) {
    switch (code) {
            // clang-format off
        case "False"_w: case "None"_w: case "True"_w: case "and"_w: case "as"_w: case "assert"_w: case "async"_w:
        case "await"_w: case "break"_w: case "class"_w: case "continue"_w: case "def"_w: case "del"_w: case "elif"_w:
        case "else"_w: case "except"_w: case "finally"_w: case "for"_w: case "from"_w: case "global"_w: case "if"_w:
        case "import"_w: case "in"_w: case "is"_w: case "lambda"_w: case "nonlocal"_w: case "not"_w: case "or"_w:
        case "pass"_w: case "raise"_w: case "return"_w: case "try"_w: case "while"_w: case "with"_w: case "yield"_w:
            // clang-format on
            return true;
        default: return false;
    }
}

class Tokenizer {
public:
    Tokenizer(std::string_view source, int line) : at_(source.data()), end_(at_ + source.size()), line_(line) {
        tokens_.reserve((source.size() / 6) + 4);
    }

    std::vector<Token> run() {
        start_line();
        while (at_ < end_) next();
        insist(brackets_ == 0);
        if (!tokens_.empty() && tokens_.back().code != kNewline) add_mark(kNewline);
        for (; indents_.size() > 1; indents_.pop_back()) add_mark(kDedent);
        add_mark(kEnd);
        return std::move(tokens_);
    }

private:
    void add_mark(std::uint64_t code) { tokens_.push_back({code, {}, line_, line_}); }
    void add(std::uint64_t code, const char* start) { tokens_.push_back({code, {start, at_}, line_, line_}); }
    void skip_comment() { at_ = std::find(at_, end_, '\n'); }

    void next() {
        const char letter = *at_;
        if (letter == ' ' || letter == '\t') {
            ++at_;
        } else if (starts_name(letter)) {
            word();
        } else if (letter == '\n') {
            if (brackets_ == 0) add_mark(kNewline);
            ++at_, ++line_;
            if (brackets_ == 0) start_line();
        } else if (is_quote(letter)) {
            string(at_);
        } else if (is_digit(letter) || (letter == '.' && is_digit(at_[1]))) {
            number();
        } else if (letter == '#') {
            skip_comment();
        } else if (letter == '\\') {
            insist(at_[1] == '\n' && at_ + 2 < end_);
            at_ += 2, ++line_;
        } else {
            operation();
        }
    }

    /// Passes over empty lines. An indent must start with the one around it, so that the width of a tab can't matter.
    void start_line() {
        std::string_view indent;
        for (;; ++at_, ++line_) {
            const char* start = at_;
            while (*at_ == ' ' || *at_ == '\t') ++at_;
            indent = {start, at_};
            if (*at_ == '#') skip_comment();
            if (at_ == end_) return;
            if (*at_ != '\n') break;
        }
        insist(*at_ != '\\');
        if (indent.size() > indents_.back().size()) {
            insist(indent.starts_with(indents_.back()) && indents_.size() < kDeepest);
            indents_.push_back(indent);
            add_mark(kIndent);
        }
        for (; indent.size() < indents_.back().size(); indents_.pop_back()) add_mark(kDedent);
        insist(indent == indents_.back());
    }

    void word() {
        const char* start = at_;
        while (starts_name(*at_) || is_digit(*at_)) ++at_;
        const std::string_view text(start, at_);
        const std::uint64_t code = text.size() <= sizeof code ? code_of(text) : kName;
        if (is_keyword(code)) return add(code, start);
        if (!is_quote(*at_)) return add(kName, start);
        const std::uint64_t prefix = code | (text.size() == 1 ? " "_w : "  "_w);
        insist(prefix == "r"_w || prefix == "u"_w || prefix == "b"_w || prefix == "f"_w || prefix == "rb"_w ||
               prefix == "br"_w || prefix == "rf"_w || prefix == "fr"_w);
        string(start);
    }

    void string(const char* start) {
        const int first_line = line_;
        const char quote = *at_;
        const auto is_triple = [&] { return at_[1] == quote && at_[2] == quote; };
        const bool is_long = is_triple();
        for (at_ += is_long ? 3 : 1; *at_ != quote || (is_long && !is_triple()); ++at_) {
            const bool is_escaped = *at_ == '\\';
            if (is_escaped) ++at_;
            insist(at_ < end_);
            if (*at_ != '\n') continue;
            insist(is_long || is_escaped);
            ++line_;
        }
        at_ += is_long ? 3 : 1;
        tokens_.push_back({kString, {start, at_}, first_line, line_});
    }

    /// At least one, with single underscores between them.
    void digits(std::string_view allowed = "0123456789") {
        const auto is_allowed = [&] { return allowed.find(*at_) != std::string_view::npos; };
        while (true) {
            insist(is_allowed());
            while (is_allowed()) ++at_;
            if (*at_ != '_') return;
            ++at_;
        }
    }

    std::uint64_t decimal() {
        const char* start = at_;
        std::uint64_t code = kInteger;
        if (*at_ != '.') digits();
        if (*at_ == '.') {
            code = kReal;
            if (is_digit(*++at_)) digits();
        }
        if (lower(*at_) == 'e') {
            code = kReal;
            at_ += at_[1] == '+' || at_[1] == '-' ? 2 : 1;
            digits();
        }
        if (lower(*at_) == 'j') {
            code = kImaginary;
            ++at_;
        }
        insist(code != kInteger || *start != '0' || std::all_of(start, at_, [](char one) { return one == '0'; }));
        return code;
    }

    void number() {
        const char* start = at_;
        const char base = *at_ == '0' ? lower(at_[1]) : '\0';
        std::uint64_t code = kInteger;
        if (base == 'x' || base == 'o' || base == 'b') {
            at_ += 2;
            digits(base == 'x' ? "0123456789abcdefABCDEF" : base == 'o' ? "01234567" : "01");
        } else {
            code = decimal();
        }
        insist(!starts_name(*at_) && !is_digit(*at_) && std::cmp_less(at_ - start, kLongestNumber));
        add(code, start);
    }

    /// The parser sees to it that brackets match, and refuses what is no operator.
    void operation() {
        const char* start = at_;
        const char letter = *at_++;
        switch (letter) {
                // clang-format off
            case '(': case '[': case '{': insist(++brackets_ < kDeepest); break;
            case ')': case ']': case '}': insist(brackets_-- > 0); break;
            case ',': case ';': case '~': break;
            case '.': at_ += at_[0] == '.' && at_[1] == '.' ? 2 : 0; break;
            case '-': at_ += *at_ == '>' || *at_ == '=' ? 1 : 0; break;
            case '*': case '/': case '<': case '>': at_ += *at_ == letter ? 1 : 0; [[fallthrough]];
            case '+': case '%': case '&': case '|': case '^': case '@': case '=': case '!': case ':':
                // clang-format on
                at_ += *at_ == '=' ? 1 : 0;
                break;
            default: throw Unsure();
        }
        add(code_of({start, at_}), start);
    }

    const char* at_;
    const char* end_;
    int line_;
    std::size_t brackets_ = 0;
    std::vector<std::string_view> indents_{""};
    std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> tokenize(std::string_view source, int first_line) { return Tokenizer(source, first_line).run(); }

}  // namespace mlassay::syntax
