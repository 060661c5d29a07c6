#include "scan/syntax/tree.h"

#include <charconv>
#include <cmath>
#include <cstdlib>

namespace mlassay::syntax {
namespace {

constexpr Node kAbsent;

std::optional<Number> read_integer(std::string_view digits) {
    const int mark = digits.size() > 2 ? digits[1] | ' ' : 0;
    const int base = mark == 'x' ? 16 : mark == 'o' ? 8 : mark == 'b' ? 2 : 10;
    if (base != 10) digits.remove_prefix(2);
    std::int64_t value = 0;
    if (std::from_chars(digits.begin(), digits.end(), value, base).ec != std::errc()) return std::nullopt;
    return value;
}

}  // namespace

const Node& Node::child(Role wanted) const {
    const Children found = children(wanted);
    return found == nullptr ? kAbsent : *found;
}

const Node& Node::last_child(Role wanted) const {
    const Node* last = &kAbsent;
    for (const Node& one : children(wanted)) last = &one;
    return *last;
}

const Node& Node::child_at(std::size_t position) const {
    const Node* at = first;
    for (; at != nullptr && position > 0; --position) at = at->next;
    return at == nullptr ? kAbsent : *at;
}

std::size_t Node::count(Role wanted) const {
    std::size_t total = 0;
    for (Children one = children(wanted); one != nullptr; ++one) ++total;
    return total;
}

Node& Tree::add(Kind kind, int line, int last_line) {
    constexpr std::size_t kBlock = 1024;
    if (blocks_.empty() || blocks_.back().size() == kBlock) blocks_.emplace_back().reserve(kBlock);
    return blocks_.back().emplace_back(Node{.kind = kind, .line = line, .last_line = last_line});
}

void walk(const Node& start, Nodes& nodes) {
    std::size_t next = nodes.size();
    nodes.push_back(&start);
    for (; next < nodes.size(); ++next) {
        for (const Node* child = nodes[next]->first; child != nullptr; child = child->next) nodes.push_back(child);
    }
}

Nodes walk(const Node& start) {
    constexpr std::size_t kUsual = 16;
    Nodes nodes;
    nodes.reserve(kUsual);
    walk(start, nodes);
    return nodes;
}

std::optional<Number> number_of(const Node& node) {
    if (node.detail == Detail::negate) {
        const std::optional<Number> operand = number_of(node.child_at(0));
        if (!operand) return std::nullopt;
        return std::visit([](auto value) { return Number(-value); }, *operand);
    }
    if (node.detail != Detail::integer && node.detail != Detail::real) return std::nullopt;
    std::string digits(node.text);
    std::erase(digits, '_');
    if (node.detail == Detail::integer) return read_integer(digits);
    const double value = std::strtod(digits.c_str(), nullptr);
    return std::isfinite(value) ? std::optional<Number>(value) : std::nullopt;
}

std::string_view literal_type(const Node& node) {
    switch (node.detail) {
        case Detail::negate: return number_of(node) ? literal_type(node.child_at(0)) : "";
        case Detail::text: return "str";
        case Detail::integer: return "int";
        case Detail::real: return "float";
        case Detail::boolean: return "bool";
        case Detail::bytes: return "bytes";
        case Detail::none_type: return "NoneType";
        case Detail::complex: return "complex";
        case Detail::ellipsis: return "ellipsis";
        default: return "";
    }
}

}  // namespace mlassay::syntax
