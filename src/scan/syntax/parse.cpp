#include "scan/syntax/parse.h"

#include "base/source_lines.h"
#include "base/text.h"
#include "scan/syntax/expressions.h"

namespace mlassay::syntax {
namespace {

bool is_augmenting(std::uint64_t code) {
    switch (code) {
            // clang-format off
        case "+="_w: case "-="_w: case "*="_w: case "/="_w: case "//="_w: case "%="_w: case "@="_w: case "&="_w:
        case "|="_w: case "^="_w: case "<<="_w: case ">>="_w: case "**="_w:
            // clang-format on
            return true;
        default: return false;
    }
}

class StatementParser : public ExpressionParser {
public:
    using ExpressionParser::ExpressionParser;

    Node* module() {
        Chain body;
        while (code() != kEnd) add_statement(body, Role::body);
        return make(Kind::module, 1, body);
    }

private:
    void add_statement(Chain& chain, Role role) {
        if (Node* compound = compound_statement()) {
            chain.add(compound, role);
        } else {
            add_simple_statements(chain, role);
        }
    }

    void add_simple_statements(Chain& chain, Role role) {
        chain.add(simple_statement(), role);
        while (accept(";"_w) && code() != kNewline) chain.add(simple_statement(), role);
        expect(kNewline);
    }

    Chain& add_block(Chain& chain, Role role = Role::body) {
        expect(":"_w);
        if (!accept(kNewline)) {
            add_simple_statements(chain, role);
            return chain;
        }
        expect(kIndent);
        add_statement(chain, role);
        while (!accept(kDedent)) add_statement(chain, role);
        return chain;
    }

    Chain& add_else(Chain& chain) { return accept("else"_w) ? add_block(chain, Role::orelse) : chain; }

    Node* compound_statement() {
        Chain decorators;
        while (accept("@"_w)) {
            decorators.add(named_expression(), Role::decorator);
            expect(kNewline);
        }
        const int start = line();
        const bool is_async = accept("async"_w);
        if (accept("def"_w)) return function(start, decorators);
        if (!is_async && accept("class"_w)) return class_definition(start, decorators);
        insist(decorators.first == nullptr);
        if (accept("for"_w)) return for_loop(start, is_async ? Kind::async_for : Kind::for_loop);
        if (accept("with"_w)) return with_statement(start);
        insist(!is_async);
        if (code() == "if"_w) return if_statement();
        if (accept("try"_w)) return try_statement(start);
        if (!accept("while"_w)) return nullptr;
        return make(Kind::while_loop, start, add_else(add_block(Chain().add(named_expression(), Role::test))));
    }

    Node* function(int start, const Chain& decorators) {
        const std::string_view name = expect(kName);
        expect("("_w);
        Chain children;
        children.add(parameters(")"_w), Role::signature);
        Chain returns;
        if (accept("->"_w)) returns.add(expression(), Role::annotation);
        return make(Kind::function, start, add_block(children).add(decorators).add(returns), name);
    }

    Node* class_definition(int start, const Chain& decorators) {
        const std::string_view name = expect(kName);
        Chain children = accept("("_w) ? arguments(false) : Chain();
        return make(Kind::class_def, start, add_block(children).add(decorators), name);
    }

    Node* for_loop(int start, Kind kind) {
        Chain children;
        children.add(star_targets(), Role::target);
        expect("in"_w);
        return make(kind, start, add_else(add_block(children.add(star_expressions(), Role::iter))));
    }

    Node* if_statement() {
        const Level level(*this);
        const int start = take().line;
        Chain children;
        add_block(children.add(named_expression(), Role::test));
        return make(Kind::if_statement, start,
                    code() == "elif"_w ? children.add(if_statement(), Role::orelse) : add_else(children));
    }

    /// Whether the bracket here closes right before the colon.
    [[nodiscard]] bool brackets_all_items() const {
        if (code() != "("_w) return false;
        const Token* at = position() + 1;
        for (int depth = 1; depth > 0; ++at) {
            insist(at->code != kEnd);
            depth += (at->code == "("_w ? 1 : 0) - (at->code == ")"_w ? 1 : 0);
        }
        return at->code == ":"_w;
    }

    Node* with_statement(int start) {
        const bool is_bracketed = brackets_all_items() && accept("("_w);
        Chain children;
        do {
            const int item_line = line();
            Chain parts;
            parts.add(expression(), Role::value);
            if (accept("as"_w)) {
                insist(code() != "*"_w);
                parts.add(as_target(star_target()), Role::target);
            }
            children.add(make(Kind::with_item, item_line, parts));
        } while (accept(","_w) && !(is_bracketed && code() == ")"_w));
        if (is_bracketed) expect(")"_w);
        return make(Kind::other_statement, start, add_block(children));
    }

    Node* try_statement(int start) {
        Chain children;
        add_block(children);
        insist(code() == "except"_w || code() == "finally"_w);
        while (code() == "except"_w) {
            const int handler_line = take().line;
            Chain parts;
            if (code() != ":"_w) {
                parts.add(expression());
                if (accept("as"_w)) expect(kName);
            }
            children.add(make(Kind::handler, handler_line, add_block(parts)));
        }
        add_else(children);
        return make(Kind::other_statement, start, accept("finally"_w) ? add_block(children, Role::other) : children);
    }

    Node* simple_statement() {
        const int start = line();
        if (starts_expression() || code() == "yield"_w) return assignment_or_expression();
        Chain children;
        switch (const std::uint64_t word = take().code) {
            case "pass"_w:
            case "break"_w:
            case "continue"_w: return make(Kind::other_statement, start);
            case "return"_w:
                return make(Kind::return_statement, start,
                            starts_expression() ? children.add(star_expressions()) : children);
            case "raise"_w:
                if (starts_expression()) children.add(expression());
                if (children.first != nullptr && accept("from"_w)) children.add(expression());
                return make(Kind::raise, start, children);
            case "assert"_w:
                children.add(expression(), Role::test);
                return make(Kind::assertion, start, accept(","_w) ? children.add(expression()) : children);
            case "del"_w: do { children.add(as_target(star_target(), Detail::erase), Role::target);
                } while (accept(","_w) && starts_expression());
                return make(Kind::other_statement, start, children);
            case "global"_w:
            case "nonlocal"_w: do { children.add(identifier());
                } while (accept(","_w));
                return word == "global"_w ? make(Kind::global, start, children) : make(Kind::other_statement, start);
            case "import"_w: do { children.add(alias(dotted_name()));
                } while (accept(","_w));
                return make(Kind::import, start, children);
            case "from"_w: return import_from(start);
            default: throw Unsure();
        }
    }

    Node* assignment_or_expression() {
        const int start = line();
        const bool is_bracketed = code() == "("_w;
        Node* value = yield_or_expressions();
        Chain children;
        if (code() == ":"_w || is_augmenting(code())) {
            insist(!is_bracketed && value->kind != Kind::tuple && value->kind != Kind::list);
            children.add(as_target(value), Role::target);
            if (take().code != ":"_w)
                return make(Kind::other_statement, start, children.add(yield_or_expressions(), Role::value));
            children.add(expression(), Role::annotation);
            if (accept("="_w)) children.add(yield_or_expressions(), Role::value);
            return make(Kind::annotated_assign, start, children);
        }
        for (; accept("="_w); value = yield_or_expressions()) children.add(as_target(value), Role::target);
        const Kind kind = children.first == nullptr ? Kind::expression_statement : Kind::assign;
        return make(kind, start, children.add(value, Role::value));
    }

    Node* identifier() { return make(Kind::identifier, 1, {}, expect(kName)); }

    std::string_view dotted_name() {
        std::string name(expect(kName));
        while (accept("."_w)) name.append(".").append(expect(kName));
        return keep(std::move(name));
    }

    Node* alias(std::string_view name) {
        insist(name != "barry_as_FLUFL");  // it changes the grammar
        return make(Kind::alias, 1, accept("as"_w) ? Chain().add(identifier()) : Chain(), name);
    }

    Node* import_from(int start) {
        std::string package;
        while (code() == "."_w || code() == "..."_w) package += take().text;
        if (package.empty() || code() == kName) package.append(dotted_name()).append(".");
        expect("import"_w);
        Chain names;
        if (accept("*"_w)) {
            names.add(make(Kind::alias, start, {}, "*"));
        } else {
            const bool is_bracketed = accept("("_w);
            do {
                names.add(alias(expect(kName)));
            } while (accept(","_w) && !(is_bracketed && code() == ")"_w));
            if (is_bracketed) expect(")"_w);
        }
        return make(Kind::import_from, start, names, keep(std::move(package)));
    }
};

bool is_utf8(std::string_view bytes) {
    const auto is_ascii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80; };
    const auto is_character = [](char32_t point) { return point <= 0x10FFFF && (point < 0xD800 || point > 0xDFFF); };
    for (const auto* at = bytes.begin(); at != bytes.end();) {
        const auto* start = std::find_if_not(at, bytes.end(), is_ascii);
        at = std::find_if(start, bytes.end(), is_ascii);
        const std::u32string points = decode_utf8({start, at});
        if (!std::ranges::all_of(points, is_character) || encode_utf8(points) != std::string_view(start, at))
            return false;
    }
    return true;
}

/// Any `coding:` or `coding=` in the first two lines may declare one.
bool may_have_other_encoding(std::string_view source) {
    const std::size_t first_end = std::min(source.find('\n'), source.size());
    const std::string top = ascii_lower(std::string(source.substr(0, source.find('\n', first_end + 1)))) + "\n";
    for (std::size_t at = top.find("coding"); at != std::string::npos; at = top.find("coding", at + 1)) {
        const std::size_t sign = at + std::string_view("coding").size();
        if (top[sign] != ':' && top[sign] != '=') continue;
        const std::size_t name = top.find_first_not_of(" \t", sign + 1);
        if (top.substr(name, top.find_first_of(" \t\n", name) - name) != "utf-8") return true;
    }
    return false;
}

}  // namespace

const Node* parse(Tree& tree, std::string_view bytes) {
    std::string text(without_byte_order_mark(bytes));
    for (std::size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
        if (text[at + 1] != '\n') return nullptr;
    }
    if (contains(text, "\r")) std::erase(text, '\r');
    const std::string_view source = tree.keep(std::move(text));
    if (source.find('\0') != std::string_view::npos || may_have_other_encoding(source) || !is_utf8(source))
        return nullptr;
    try {
        return StatementParser(tree, tokenize(source)).module();
    } catch (const Unsure&) {
        return nullptr;
    }
}

}  // namespace mlassay::syntax
