#pragma once

#include "scan/syntax/tokens.h"
#include "scan/syntax/tree.h"

namespace mlassay::syntax {

/// The children of a node that is still being read.
struct Chain {
    Node* first = nullptr;
    Node* last = nullptr;

    Chain& add(Node* node, Role role = Role::other);
    Chain& add(const Chain& more);
};

/// Reads expressions by recursive descent. The methods are named after the rules of Python's grammar, and throw
/// `Unsure`.
class ExpressionParser {
public:
    ExpressionParser(Tree& tree, std::vector<Token> tokens)
        : tree_(tree), tokens_(std::move(tokens)), at_(tokens_.data()) {}

    /// All the tokens, as one expression.
    Node* whole();

protected:
    /// Counts a level of recursion while it lives.
    class Level {
    public:
        explicit Level(ExpressionParser& parser);
        Level(const Level&) = delete;
        Level& operator=(const Level&) = delete;
        ~Level() { --depth_; }

    private:
        int& depth_;
    };

    [[nodiscard]] const Token* position() const { return at_; }
    [[nodiscard]] std::uint64_t code() const { return at_->code; }
    [[nodiscard]] int line() const { return at_->line; }
    [[nodiscard]] bool starts_expression() const;
    const Token& take();
    bool accept(std::uint64_t wanted);
    std::string_view expect(std::uint64_t wanted);

    /// It ends with the last token that was taken.
    Node* make(Kind kind, int first_line, const Chain& children = {}, std::string_view text = {});
    std::string_view keep(std::string text) { return tree_.keep(std::move(text)); }

    Node* expression();
    Node* named_expression();
    Node* star_expressions();
    Node* yield_or_expressions();
    Node* star_target();
    Node* star_targets();
    static Node* as_target(Node* node, Detail context = Detail::store);
    /// After the opening bracket, through the closing one.
    Chain arguments(bool is_call);
    Node* parameters(std::uint64_t closer);

private:
    using Rule = Node* (ExpressionParser::*)();

    Node* starred_or(Rule rule);
    Node* star_expression() { return starred_or(&ExpressionParser::expression); }
    Node* tuple_of(Rule rule);
    Node* boolean(std::uint64_t word);
    Node* inversion();
    Node* binary(int least_power);
    Node* bitwise_or() { return binary(1); }
    Node* factor();
    Node* primary();
    Node* attribute(Node* value, int first_line);
    Node* slice();
    Node* atom();
    Node* constant(Detail type);
    Node* strings();
    Node* bracketed(std::uint64_t closer);
    Node* braced();
    [[nodiscard]] bool starts_comprehension() const { return code() == "for"_w || code() == "async"_w; }
    Chain& add_comprehensions(Chain& children);

    Tree& tree_;
    std::vector<Token> tokens_;
    const Token* at_;
    int last_line_ = 1;
    int depth_ = 0;
};

}  // namespace mlassay::syntax
