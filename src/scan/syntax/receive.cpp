#include <array>
#include <charconv>

#include "scan/syntax/expressions.h"
#include "scan/syntax/parse.h"

namespace mlassay::syntax {
namespace {

template <typename Meaning>
using Word = std::pair<std::string_view, Meaning>;

// clang-format off
constexpr auto kKinds = std::to_array<Word<Kind>>({
    {"NoneType", Kind::absent}, {"str", Kind::identifier}, {"Module", Kind::module}, {"FunctionDef", Kind::function},
    {"AsyncFunctionDef", Kind::function}, {"ClassDef", Kind::class_def}, {"Assign", Kind::assign},
    {"AnnAssign", Kind::annotated_assign}, {"For", Kind::for_loop}, {"AsyncFor", Kind::async_for},
    {"While", Kind::while_loop}, {"If", Kind::if_statement}, {"Raise", Kind::raise}, {"Assert", Kind::assertion},
    {"Import", Kind::import}, {"ImportFrom", Kind::import_from}, {"Global", Kind::global},
    {"Expr", Kind::expression_statement}, {"Match", Kind::match}, {"match_case", Kind::match_case},
    {"ExceptHandler", Kind::handler}, {"With", Kind::other_statement}, {"AsyncWith", Kind::other_statement},
    {"Try", Kind::other_statement}, {"TryStar", Kind::other_statement}, {"withitem", Kind::with_item},
    {"comprehension", Kind::comprehension}, {"keyword", Kind::keyword}, {"arg", Kind::argument}, {"alias", Kind::alias},
    {"BoolOp", Kind::bool_op}, {"BinOp", Kind::bin_op}, {"UnaryOp", Kind::unary_op}, {"IfExp", Kind::if_expression},
    {"Dict", Kind::dict}, {"ListComp", Kind::element_comprehension}, {"SetComp", Kind::element_comprehension},
    {"GeneratorExp", Kind::element_comprehension}, {"Await", Kind::await}, {"Compare", Kind::compare},
    {"Call", Kind::call}, {"Constant", Kind::constant}, {"Attribute", Kind::attribute}, {"Subscript", Kind::subscript},
    {"Name", Kind::name}, {"List", Kind::list}, {"Tuple", Kind::tuple}, {"Slice", Kind::slice},
    {"Starred", Kind::starred}, {"Return", Kind::return_statement},
});

constexpr auto kRoles = std::to_array<Word<Role>>({
    {"body", Role::body}, {"orelse", Role::orelse}, {"test", Role::test}, {"iter", Role::iter},
    {"target", Role::target}, {"targets", Role::target}, {"optional_vars", Role::target}, {"value", Role::value},
    {"values", Role::value}, {"context_expr", Role::value}, {"subject", Role::value},
    {"decorator_list", Role::decorator}, {"annotation", Role::annotation}, {"returns", Role::annotation},
    {"bases", Role::base}, {"args", Role::argument}, {"keywords", Role::keyword}, {"func", Role::callee},
    {"keys", Role::key}, {"lower", Role::bound}, {"upper", Role::bound}, {"posonlyargs", Role::positional},
    {"kwonlyargs", Role::keyword_only}, {"vararg", Role::variadic}, {"kwarg", Role::variadic},
    {"defaults", Role::default_value}, {"kw_defaults", Role::keyword_default}, {"pattern", Role::pattern},
    {"slice", Role::index},
});

constexpr auto kDetails = std::to_array<Word<Detail>>({
    {"Store", Detail::store}, {"Del", Detail::erase}, {"Add", Detail::add}, {"USub", Detail::negate},
    {"Eq", Detail::equal}, {"In", Detail::member}, {"NotIn", Detail::member}, {"str", Detail::text},
    {"int", Detail::integer}, {"float", Detail::real}, {"bool", Detail::boolean}, {"bytes", Detail::bytes},
    {"NoneType", Detail::none_type}, {"complex", Detail::complex}, {"ellipsis", Detail::ellipsis},
});
// clang-format on

template <typename Meaning, std::size_t Size>
Meaning meaning_of(const std::array<Word<Meaning>, Size>& table, std::string_view word, Meaning otherwise) {
    const auto found = std::ranges::find(table, word, &Word<Meaning>::first);
    return found == table.end() ? otherwise : found->second;
}

class Receiver {
public:
    Receiver(Tree& tree, const Json& reply) : tree_(tree) {
        const Json& numbers = member(reply, "tree");
        insist(numbers.is_string());
        rest_ = numbers.get_ref<const std::string&>();
        for (const Json& word : member(reply, "words")) {
            insist(word.is_string());
            const std::string_view text = tree.keep(word);
            words_.push_back({text, meaning_of(kKinds, text, Kind::other), meaning_of(kRoles, text, Role::other),
                              meaning_of(kDetails, text, Detail::none)});
        }
    }

    Node* read(int depth) {
        constexpr int kDeepest = 2000;
        insist(depth < kDeepest);
        const Meanings& type = word();
        Node& node = tree_.add(type.kind, 1, 1);
        node.role = word().role;
        if (node.role == Role::argument && type.kind == Kind::argument) node.role = Role::positional;
        if (type.text == "arguments") node.role = Role::signature;
        node.detail = word().detail;
        node.text = word().text;
        node.line = number();
        node.last_line = number();
        // Before Python 3.8, a node ends where the last one in it starts.
        const bool has_end = node.last_line > 0;
        node.last_line = std::max(node.last_line, node.line);
        Node** place = &node.first;
        for (int children = number(); children > 0; --children, place = &(*place)->next) {
            *place = read(depth + 1);
            (*place)->is_within_attribute = node.kind == Kind::attribute;
            if (!has_end) node.last_line = std::max(node.last_line, (*place)->last_line);
        }
        if (node.kind == Kind::attribute)
            node.text = tree_.keep(std::string(node.child_at(0).dotted()).append(".").append(node.text));
        return &node;
    }

private:
    struct Meanings {
        std::string_view text;
        Kind kind;
        Role role;
        Detail detail;
    };

    int number() {
        int value = -1;
        const char* end = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value).ptr;
        insist(value >= 0);
        rest_.remove_prefix(std::min(rest_.size(), static_cast<std::size_t>(end - rest_.data()) + 1));
        return value;
    }

    const Meanings& word() {
        const auto position = static_cast<std::size_t>(number());
        insist(position < words_.size());
        return words_[position];
    }

    Tree& tree_;
    std::string_view rest_;
    std::vector<Meanings> words_;
};

}  // namespace

const Node* receive(Tree& tree, const Json& reply) {
    try {
        return Receiver(tree, reply).read(0);
    } catch (const Unsure&) {
        return nullptr;
    }
}

}  // namespace mlassay::syntax
