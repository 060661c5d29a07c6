#include "scan/syntax/expressions.h"

#include <algorithm>
#include <utility>

#include "scan/syntax/strings.h"

namespace mlassay::syntax {
namespace {

// Where the interpreter's own limit lies depends on its version.
constexpr int kTallest = 120;

int binding_power(std::uint64_t code) {
    switch (code) {
            // clang-format off
        case "|"_w: return 1;
        case "^"_w: return 2;
        case "&"_w: return 3;
        case "<<"_w: case ">>"_w: return 4;
        case "+"_w: case "-"_w: return 5;
        case "*"_w: case "/"_w: case "//"_w: case "%"_w: case "@"_w: return 6;
        // clang-format on
        default: return 0;
    }
}

bool starts_comparison(std::uint64_t code) {
    return code == "=="_w || code == "!="_w || code == "<"_w || code == "<="_w || code == ">"_w || code == ">="_w ||
           code == "in"_w || code == "not"_w || code == "is"_w;
}

}  // namespace

Chain& Chain::add(Node* node, Role role) {
    node->role = role;
    return add({node, node});
}

Chain& Chain::add(const Chain& more) {
    if (more.first == nullptr) return *this;
    (last == nullptr ? first : last->next) = more.first;
    last = more.last;
    return *this;
}

ExpressionParser::Level::Level(ExpressionParser& parser) : depth_(parser.depth_) { insist(++depth_ < kTallest); }

const Token& ExpressionParser::take() {
    insist(code() != kEnd);
    if (!at_->text.empty()) last_line_ = at_->last_line;
    return *at_++;
}

bool ExpressionParser::accept(std::uint64_t wanted) {
    if (code() != wanted) return false;
    take();
    return true;
}

std::string_view ExpressionParser::expect(std::uint64_t wanted) {
    insist(code() == wanted);
    return take().text;
}

bool ExpressionParser::starts_expression() const {
    switch (code()) {
            // clang-format off
        case kName: case kInteger: case kReal: case kImaginary: case kString: case "("_w: case "["_w: case "{"_w:
        case "-"_w: case "+"_w: case "~"_w: case "*"_w: case "..."_w: case "not"_w: case "lambda"_w: case "await"_w:
        case "None"_w: case "True"_w: case "False"_w:
            // clang-format on
            return true;
        default: return false;
    }
}

Node* ExpressionParser::make(Kind kind, int first_line, const Chain& children, std::string_view text) {
    Node& node = tree_.add(kind, first_line, last_line_);
    node.text = text;
    node.first = children.first;
    for (const Node* child = node.first; child != nullptr; child = child->next)
        node.height = std::max(node.height, child->height);
    insist(++node.height < kTallest);
    return &node;
}

Node* ExpressionParser::whole() {
    Node* node = expression();
    expect(kNewline);
    insist(code() == kEnd);
    return node;
}

Node* ExpressionParser::expression() {
    const Level level(*this);
    const int start = line();
    Chain children;
    if (accept("lambda"_w)) {
        children.add(parameters(":"_w), Role::signature);
        return make(Kind::other, start, children.add(expression()));
    }
    Node* body = boolean("or"_w);
    if (!accept("if"_w)) return body;
    children.add(boolean("or"_w), Role::test).add(body, Role::body);
    expect("else"_w);
    return make(Kind::if_expression, start, children.add(expression(), Role::orelse));
}

Node* ExpressionParser::named_expression() {
    if (code() != kName || at_[1].code != ":="_w) return expression();
    const int start = line();
    Chain children;
    children.add(as_target(atom()), Role::target);
    take();
    return make(Kind::other, start, children.add(expression(), Role::value));
}

Node* ExpressionParser::starred_or(Rule rule) {
    const int start = line();
    return accept("*"_w) ? make(Kind::starred, start, Chain().add(bitwise_or())) : (this->*rule)();
}

/// One item without a comma stands for itself.
Node* ExpressionParser::tuple_of(Rule rule) {
    const int start = line();
    Node* item = (this->*rule)();
    insist(code() == ","_w || item->kind != Kind::starred);
    if (code() != ","_w) return item;
    Chain items;
    items.add(item);
    while (accept(","_w) && (starts_expression() || (rule == &ExpressionParser::slice && code() == ":"_w)))
        items.add((this->*rule)());
    return make(Kind::tuple, start, items);
}

Node* ExpressionParser::star_expressions() { return tuple_of(&ExpressionParser::star_expression); }

Node* ExpressionParser::yield_or_expressions() {
    const int start = line();
    if (!accept("yield"_w)) return star_expressions();
    Chain children;
    if (accept("from"_w)) {
        children.add(expression());
    } else if (starts_expression()) {
        children.add(star_expressions());
    }
    return make(Kind::other, start, children);
}

Node* ExpressionParser::star_target() { return starred_or(&ExpressionParser::primary); }

Node* ExpressionParser::star_targets() { return as_target(tuple_of(&ExpressionParser::star_target)); }

Node* ExpressionParser::as_target(Node* node, Detail context) {
    const Kind kind = node->kind;
    if (kind == Kind::tuple || kind == Kind::list || (kind == Kind::starred && context == Detail::store)) {
        for (Node* item = node->first; item != nullptr; item = item->next) as_target(item, context);
    } else {
        insist(kind == Kind::name || kind == Kind::attribute || kind == Kind::subscript);
    }
    node->detail = context;
    return node;
}

Node* ExpressionParser::boolean(std::uint64_t word) {
    const int start = line();
    const auto operand = [&] { return word == "or"_w ? boolean("and"_w) : inversion(); };
    Node* left = operand();
    if (code() != word) return left;
    Chain values;
    values.add(left, Role::value);
    while (accept(word)) values.add(operand(), Role::value);
    return make(Kind::bool_op, start, values);
}

Node* ExpressionParser::inversion() {
    const int start = line();
    if (accept("not"_w)) {
        const Level level(*this);
        return make(Kind::unary_op, start, Chain().add(inversion()));
    }
    Node* left = bitwise_or();
    const std::uint64_t first = code();
    if (!starts_comparison(first)) return left;
    Chain sides;
    sides.add(left);
    while (starts_comparison(code())) {
        const std::uint64_t word = take().code;
        if (word == "not"_w) expect("in"_w);
        if (word == "is"_w) accept("not"_w);
        sides.add(bitwise_or());
    }
    Node* comparison = make(Kind::compare, start, sides);
    if (first == "=="_w) comparison->detail = Detail::equal;
    if (first == "in"_w || first == "not"_w) comparison->detail = Detail::member;
    return comparison;
}

Node* ExpressionParser::binary(int least_power) {
    const int start = line();
    Node* left = factor();
    while (binding_power(code()) >= least_power) {
        const std::uint64_t sign = take().code;
        left = make(Kind::bin_op, start, Chain().add(left).add(binary(binding_power(sign) + 1)));
        if (sign == "+"_w) left->detail = Detail::add;
    }
    return left;
}

Node* ExpressionParser::factor() {
    const int start = line();
    const std::uint64_t first = code();
    if (first == "-"_w || first == "+"_w || first == "~"_w) {
        const Level level(*this);
        take();
        Node* signed_value = make(Kind::unary_op, start, Chain().add(factor()));
        if (first == "-"_w) signed_value->detail = Detail::negate;
        return signed_value;
    }
    Node* base = accept("await"_w) ? make(Kind::await, start, Chain().add(primary(), Role::value)) : primary();
    if (!accept("**"_w)) return base;
    const Level level(*this);
    return make(Kind::bin_op, start, Chain().add(base).add(factor()));
}

Node* ExpressionParser::primary() {
    const Level level(*this);
    const int start = line();
    for (Node* node = atom();;) {
        if (code() == "."_w) {
            node = attribute(node, start);
        } else if (accept("("_w)) {
            node = make(Kind::call, start, Chain().add(node, Role::callee).add(arguments(true)));
        } else if (accept("["_w)) {
            Chain children;
            children.add(node, Role::value).add(tuple_of(&ExpressionParser::slice), Role::index);
            expect("]"_w);
            node = make(Kind::subscript, start, children);
        } else {
            return node;
        }
    }
}

Node* ExpressionParser::attribute(Node* value, int first_line) {
    const char* dot = take().text.data();
    const std::string_view name = expect(kName);
    const std::string_view before = value->dotted();
    const bool is_spelled_so = name.data() == dot + 1 && (before.empty() || before.data() + before.size() == dot);
    const std::string_view text = is_spelled_so ? std::string_view(dot - before.size(), before.size() + 1 + name.size())
                                                : keep(std::string(before).append(".").append(name));
    value->is_within_attribute = true;
    return make(Kind::attribute, first_line, Chain().add(value, Role::value), text);
}

Node* ExpressionParser::slice() {
    const int start = line();
    Chain bounds;
    if (code() != ":"_w) {
        Node* lower = expression();
        if (code() != ":"_w) return lower;
        bounds.add(lower, Role::bound);
    }
    take();
    if (starts_expression()) bounds.add(expression(), Role::bound);
    if (accept(":"_w) && starts_expression()) bounds.add(expression());
    return make(Kind::slice, start, bounds);
}

Node* ExpressionParser::constant(Detail type) {
    const Token& token = take();
    Node* node = make(Kind::constant, token.line, {}, token.text);
    node->detail = type;
    return node;
}

Node* ExpressionParser::atom() {
    switch (code()) {
        case kName: {
            const Token& token = take();
            return make(Kind::name, token.line, {}, token.text);
        }
        case kString: return strings();
        case kInteger: return constant(Detail::integer);
        case kReal: return constant(Detail::real);
        case kImaginary: return constant(Detail::complex);
        case "True"_w:
        case "False"_w: return constant(Detail::boolean);
        case "None"_w: return constant(Detail::none_type);
        case "..."_w: return constant(Detail::ellipsis);
        case "("_w: return bracketed(")"_w);
        case "["_w: return bracketed("]"_w);
        case "{"_w: return braced();
        default: throw Unsure();
    }
}

Node* ExpressionParser::strings() {
    const Token* first = at_;
    while (code() == kString) take();
    return read_strings(tree_, {first, at_});
}

Node* ExpressionParser::bracketed(std::uint64_t closer) {
    const int start = take().line;
    const bool is_round = closer == ")"_w;
    if (is_round && code() == "yield"_w) {
        Node* inner = yield_or_expressions();
        expect(closer);
        return inner;
    }
    Chain items;
    Kind kind = is_round ? Kind::tuple : Kind::list;
    while (code() != closer) {
        Node* item = starred_or(&ExpressionParser::named_expression);
        const bool may_be_alone = items.first == nullptr && item->kind != Kind::starred;
        if (is_round && items.first == nullptr && accept(closer)) {
            insist(may_be_alone);
            return item;
        }
        items.add(item);
        if (may_be_alone && starts_comprehension()) {
            add_comprehensions(items);
            kind = Kind::element_comprehension;
            break;
        }
        if (!accept(","_w)) break;
    }
    expect(closer);
    return make(kind, start, items);
}

Node* ExpressionParser::braced() {
    const int start = take().line;
    Chain keys;
    Chain values;
    Chain elements;
    for (bool is_first = true; code() != "}"_w; is_first = false) {
        if (accept("**"_w)) {
            keys.add(make(Kind::absent, start), Role::key);
            values.add(bitwise_or(), Role::value);
        } else {
            Node* item = star_expression();
            const bool is_pair = item->kind != Kind::starred && accept(":"_w);
            if (is_pair) values.add(expression(), Role::value);
            is_pair ? keys.add(item, Role::key) : elements.add(item);
            if (is_first && item->kind != Kind::starred && starts_comprehension()) {
                add_comprehensions(elements.add(keys).add(values));
                expect("}"_w);
                return make(is_pair ? Kind::other : Kind::element_comprehension, start, elements);
            }
        }
        if (!accept(","_w)) break;
    }
    expect("}"_w);
    insist(elements.first == nullptr || keys.first == nullptr);
    return elements.first == nullptr ? make(Kind::dict, start, keys.add(values)) : make(Kind::other, start, elements);
}

Chain& ExpressionParser::add_comprehensions(Chain& children) {
    while (starts_comprehension()) {
        const int start = line();
        accept("async"_w);
        expect("for"_w);
        Chain parts;
        parts.add(star_targets(), Role::target);
        expect("in"_w);
        parts.add(boolean("or"_w), Role::iter);
        while (accept("if"_w)) parts.add(boolean("or"_w));
        children.add(make(Kind::comprehension, start, parts));
    }
    return children;
}

Chain ExpressionParser::arguments(bool is_call) {
    const int opening_line = last_line_;
    const Role role = is_call ? Role::argument : Role::base;
    Chain positional;
    Chain keywords;
    bool has_mapping = false;
    while (code() != ")"_w) {
        const int start = line();
        if (code() == "**"_w || (code() == kName && at_[1].code == "="_w)) {
            const std::string_view name = code() == kName ? take().text : "";
            has_mapping |= take().code == "**"_w;
            keywords.add(make(Kind::keyword, start, Chain().add(expression(), Role::value), name), Role::keyword);
        } else if (accept("*"_w)) {
            insist(!has_mapping);
            positional.add(make(Kind::starred, start, Chain().add(expression())), role);
        } else {
            insist(keywords.first == nullptr);
            Node* value = named_expression();
            if (is_call && positional.first == nullptr && starts_comprehension()) {
                const Chain parts = add_comprehensions(Chain().add(value));
                expect(")"_w);
                return positional.add(make(Kind::element_comprehension, opening_line, parts), role);
            }
            positional.add(value, role);
        }
        if (!accept(","_w)) break;
    }
    expect(")"_w);
    return positional.add(keywords);
}

Node* ExpressionParser::parameters(std::uint64_t closer) {
    const int start = line();
    const auto parameter = [&] {
        const int own_line = line();
        const std::string_view name = expect(kName);
        Chain hint;
        if (closer == ")"_w && accept(":"_w)) hint.add(expression(), Role::annotation);
        return make(Kind::argument, own_line, hint, name);
    };
    Chain named;
    Chain keyword_defaults;
    Chain mapping;
    Chain defaults;
    bool is_after_slash = false;
    bool is_after_star = false;
    while (code() != closer && mapping.first == nullptr) {
        if (accept("/"_w)) {
            insist(named.first != nullptr && !is_after_star && !std::exchange(is_after_slash, true));
        } else if (accept("**"_w)) {
            mapping.add(parameter(), Role::variadic);
        } else if (accept("*"_w)) {
            insist(!std::exchange(is_after_star, true) &&
                   (code() == kName || (code() == ","_w && at_[1].code == kName)));
            if (code() == kName) named.add(parameter(), Role::variadic);
        } else if (is_after_star) {
            named.add(parameter(), Role::keyword_only);
            keyword_defaults.add(accept("="_w) ? expression() : make(Kind::absent, start), Role::keyword_default);
        } else {
            named.add(parameter(), Role::positional);
            insist(code() == "="_w || defaults.first == nullptr);
            if (accept("="_w)) defaults.add(expression(), Role::default_value);
        }
        if (!accept(","_w)) break;
    }
    expect(closer);
    return make(Kind::other, start, named.add(keyword_defaults).add(mapping).add(defaults));
}

}  // namespace mlassay::syntax
