#include "scan/syntax/strings.h"

#include <charconv>
#include <utility>

#include "base/text.h"
#include "scan/syntax/expressions.h"

namespace mlassay::syntax {
namespace {

struct Quoted {
    std::string_view body;
    bool is_raw = false;
    bool is_bytes = false;
    bool is_formatted = false;
};

Quoted unquote(std::string_view text) {
    Quoted quoted;
    for (; text[0] != '"' && text[0] != '\''; text.remove_prefix(1)) {
        const int letter = text[0] | ' ';
        quoted.is_raw |= letter == 'r';
        quoted.is_bytes |= letter == 'b';
        quoted.is_formatted |= letter == 'f';
    }
    const std::size_t quotes = text.size() >= 6 && text[1] == text[0] ? 3 : 1;
    quoted.body = text.substr(quotes, text.size() - (2 * quotes));
    return quoted;
}

/// Takes one from the start of `rest`, which is after the backslash.
void add_escape(std::string_view& rest, bool is_bytes, std::string& text) {
    constexpr std::string_view kLetters = "abfnrtv\\'\"\n";
    constexpr std::string_view kMeanings = "\a\b\f\n\r\t\v\\'\"";
    insist(!rest.empty());
    const char letter = rest[0];
    if (const std::size_t known = kLetters.find(letter); known != std::string_view::npos) {
        text += kMeanings.substr(known, 1);
        return rest.remove_prefix(1);
    }
    insist(letter != 'N' && !(is_bytes && (letter == 'u' || letter == 'U')));
    const bool is_octal = letter >= '0' && letter <= '7';
    const std::size_t width = is_octal ? 3 : letter == 'x' ? 2 : letter == 'u' ? 4 : letter == 'U' ? 8 : 0;
    if (width == 0) return text.push_back('\\');
    if (!is_octal) rest.remove_prefix(1);
    std::uint32_t point = 0;
    const std::string_view digits = rest.substr(0, width);
    const auto count = static_cast<std::size_t>(
        std::from_chars(digits.data(), digits.data() + digits.size(), point, is_octal ? 8 : 16).ptr - digits.data());
    insist(is_octal ? point <= 0xFF : count == width && point <= 0x10FFFF && (point < 0xD800 || point > 0xDFFF));
    text += encode_utf8(std::u32string(1, point));
    rest.remove_prefix(count);
}

/// The length of the expression at the start of an f-string's field.
std::size_t expression_length(std::string_view rest) {
    int depth = 0;
    for (std::size_t at = 0; at < rest.size(); ++at) {
        const char letter = rest[at];
        if (letter == '"' || letter == '\'') {
            insist(rest.substr(at, 3) != std::string(3, letter));
            at = rest.find(letter, at + 1);
            insist(at != std::string_view::npos);
        } else if (contains("([{", {&letter, 1})) {
            ++depth;
        } else if (depth > 0) {
            depth -= contains(")]}", {&letter, 1}) ? 1 : 0;
        } else if (is_one_of(rest.substr(at, 2), {"==", "!=", "<=", ">="})) {
            ++at;
        } else if (contains("}!:=", {&letter, 1})) {
            return at;
        } else {
            insist(letter != ')' && letter != ']');
        }
    }
    throw Unsure();
}

/// The parts of one joined string, or of a format.
class Joiner {
public:
    Joiner(Tree& tree, int line, int last_line) : tree_(tree), line_(line), last_line_(last_line) {}

    /// In a format, it stops at the brace that closes the field.
    void read(std::string_view& rest, const Quoted& quoted, int level) {
        while (!rest.empty()) {
            const char letter = rest[0];
            const bool is_brace = quoted.is_formatted && (letter == '{' || letter == '}');
            if (is_brace && level > 0 && letter == '}') return;
            rest.remove_prefix(1);
            insist(level == 0 || (letter != '\\' && letter != '\n'));
            if (letter == '\\' && !quoted.is_raw) {
                add_escape(rest, quoted.is_bytes, text_);
            } else if (!is_brace) {
                text_ += letter;
            } else if (rest.starts_with(letter)) {
                insist(level == 0);
                text_ += letter;
                rest.remove_prefix(1);
            } else {
                insist(letter == '{' && level < 2);
                read_field(rest, quoted, level);
            }
        }
    }

    Node* constant(Detail type) {
        Node& node = tree_.add(Kind::constant, line_, last_line_);
        node.detail = type;
        node.text = tree_.keep(std::exchange(text_, {}));
        return &node;
    }

    Node* joined() {
        if (!text_.empty()) parts_.add(constant(Detail::text));
        return holding(parts_);
    }

    /// Before Python 3.12, the lines within a string of several are not to be relied on. 0 stands for such a one.
    void set_line_of_fields(int line) { field_line_ = line; }

private:
    Node* holding(const Chain& children) {
        Node& node = tree_.add(Kind::other, line_, last_line_);
        node.first = children.first;
        for (const Node& child : node.children()) node.height = std::max(node.height, child.height);
        ++node.height;
        return &node;
    }

    void read_field(std::string_view& rest, const Quoted& quoted, int level) {
        const std::string_view code = rest.substr(0, expression_length(rest));
        const std::string_view bare = trim(code);
        insist(!bare.empty() && code.find_first_of("\\#\n") == std::string_view::npos && !bare.starts_with('*'));
        const std::string_view source = tree_.keep("(" + std::string(code) + ")");
        Chain children;
        children.add(ExpressionParser(tree_, tokenize(source, std::max(field_line_, 1))).whole());
        for (const Node* node : walk(*children.first)) insist(field_line_ > 0 || node->kind != Kind::if_expression);
        // From 3.12 on, a generator needs brackets of its own here.
        insist(children.first->kind != Kind::element_comprehension || bare.starts_with('[') || bare.starts_with('{'));
        std::size_t end = code.size();
        if (rest[end] == '=') {
            end = std::min(rest.find_first_not_of(' ', end + 1), rest.size());
            text_ += rest.substr(0, end);
        }
        rest.remove_prefix(end);
        if (is_one_of(rest.substr(0, 2), {"!r", "!s", "!a"})) rest.remove_prefix(2);
        if (rest.starts_with(':')) {
            rest.remove_prefix(1);
            Joiner format(tree_, line_, last_line_);
            format.set_line_of_fields(field_line_);
            format.read(rest, quoted, level + 1);
            children.add(format.joined());
        }
        insist(rest.starts_with('}'));
        rest.remove_prefix(1);
        if (!text_.empty()) parts_.add(constant(Detail::text));
        parts_.add(holding(children));
    }

    Tree& tree_;
    int line_;
    int last_line_;
    int field_line_ = 0;
    std::string text_;
    Chain parts_;
};

}  // namespace

Node* read_strings(Tree& tree, std::span<const Token> tokens) {
    const Quoted first = unquote(tokens[0].text);
    if (tokens.size() == 1 && !first.is_formatted && !first.is_bytes && (first.is_raw || !contains(first.body, "\\"))) {
        Node& node = tree.add(Kind::constant, tokens[0].line, tokens[0].last_line);
        node.detail = Detail::text;
        node.text = first.body;
        return &node;
    }
    Joiner joiner(tree, tokens.front().line, tokens.back().last_line);
    bool is_formatted = false;
    for (const Token& token : tokens) {
        const Quoted quoted = unquote(token.text);
        const auto is_ascii = [](char letter) { return static_cast<unsigned char>(letter) < 0x80; };
        insist(quoted.is_bytes == first.is_bytes && (!quoted.is_bytes || std::ranges::all_of(quoted.body, is_ascii)));
        is_formatted |= quoted.is_formatted;
        std::string_view rest = quoted.body;
        joiner.set_line_of_fields(token.line == token.last_line ? token.line : 0);
        joiner.read(rest, quoted, 0);
    }
    return is_formatted ? joiner.joined() : joiner.constant(first.is_bytes ? Detail::bytes : Detail::text);
}

}  // namespace mlassay::syntax
