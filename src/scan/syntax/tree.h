#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

/// As much of Python's `ast` as an outline needs. Children keep the order of its fields, since probes are numbered by
/// it. Operators and contexts are no nodes here.
namespace mlassay::syntax {

// clang-format off
enum class Kind : std::uint8_t {
    absent,  // a missing key or default, and the answer to a search that found nothing
    // Statements, and what holds them.
    module, function, class_def, assign, annotated_assign, for_loop, async_for, while_loop, if_statement, raise,
    assertion, import, import_from, global, expression_statement, match, match_case, handler, return_statement,
    other_statement,
    // Expressions and their parts.
    with_item, comprehension, keyword, argument, alias, identifier, bool_op, bin_op, unary_op, if_expression, dict,
    element_comprehension, await, compare, call, constant, attribute, subscript, name, list, tuple, slice, starred,
    other,
};

/// The field of its parent that a node stands in.
enum class Role : std::uint8_t {
    other, body, orelse, test, iter, target, value, decorator, annotation, base, argument, keyword, callee, key, bound,
    signature, positional, keyword_only, variadic, default_value, keyword_default, pattern, index,
};

/// A context, an operator, or a constant's type.
enum class Detail : std::uint8_t {
    none, store, erase, add, negate, equal, member,
    text, integer, real, boolean, bytes, none_type, complex, ellipsis,
};
// clang-format on

struct Node {
    Kind kind = Kind::absent;
    Role role = Role::other;
    Detail detail = Detail::none;
    std::uint8_t height = 0;           // only the parser keeps it
    bool is_within_attribute = false;  // as `a.b` is in `a.b.c`
    int line = 1;
    int last_line = 1;
    /// A name, a text's value, a number's spelling, or what `from` names with a dot after it.
    /// For an attribute `a.b.c`, or `.b.c` where it starts with anything but a name.
    std::string_view text;
    Node* first = nullptr;
    Node* next = nullptr;

    class Children {
    public:
        Children(const Node* at, std::optional<Role> only) : at_(at), only_(only) { skip_others(); }

        [[nodiscard]] Children begin() const { return *this; }
        [[nodiscard]] static std::nullptr_t end() { return nullptr; }
        bool operator==(std::nullptr_t) const { return at_ == nullptr; }
        const Node& operator*() const { return *at_; }
        void operator++() {
            at_ = at_->next;
            skip_others();
        }

    private:
        void skip_others() {
            while (only_ && at_ != nullptr && at_->role != *only_) at_ = at_->next;
        }

        const Node* at_;
        std::optional<Role> only_;
    };

    [[nodiscard]] Children children(std::optional<Role> only = std::nullopt) const { return {first, only}; }
    /// An absent node where there is none.
    [[nodiscard]] const Node& child(Role wanted) const;
    [[nodiscard]] const Node& last_child(Role wanted) const;
    [[nodiscard]] const Node& child_at(std::size_t position) const;
    [[nodiscard]] std::size_t count(Role wanted) const;

    explicit operator bool() const { return kind != Kind::absent; }
    [[nodiscard]] bool is_statement() const { return kind != Kind::absent && kind <= Kind::other_statement; }
    [[nodiscard]] bool is_text() const { return kind == Kind::constant && detail == Detail::text; }
    /// Empty unless it is a name or an attribute.
    [[nodiscard]] std::string_view dotted() const {
        return kind == Kind::name || kind == Kind::attribute ? text : std::string_view();
    }
    /// The name of a decorator or call, with or without its arguments.
    [[nodiscard]] std::string_view callee() const {
        return (kind == Kind::call ? child(Role::callee) : *this).dotted();
    }
};

using Nodes = std::vector<const Node*>;

/// Owns nodes, and the texts that are no part of the source.
class Tree {
public:
    Node& add(Kind kind, int line, int last_line);
    std::string_view keep(std::string text) { return texts_.emplace_back(std::move(text)); }

private:
    std::vector<std::vector<Node>> blocks_;
    std::deque<std::string> texts_;
};

/// Appends the node and all below it, level by level, as `ast.walk` gives them.
void walk(const Node& start, Nodes& nodes);
Nodes walk(const Node& start);

/// A number that the engine can hold, with its sign.
using Number = std::variant<std::int64_t, double>;
std::optional<Number> number_of(const Node& node);
/// As Python names it. Empty where the node is no literal.
std::string_view literal_type(const Node& node);

inline std::string_view head_of(std::string_view dotted) { return dotted.substr(0, dotted.find('.')); }
inline std::string_view tail_of(std::string_view dotted) { return dotted.substr(dotted.rfind('.') + 1); }

}  // namespace mlassay::syntax
