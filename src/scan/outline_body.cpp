#include "scan/outline_body.h"

#include <cmath>
#include <unordered_map>

#include "base/text.h"

namespace mlassay {
namespace {

using syntax::Detail;
using syntax::Kind;
using syntax::Node;
using syntax::Nodes;
using syntax::Role;
using syntax::tail_of;

constexpr std::size_t kMostLiterals = 500;
constexpr std::size_t kLongestText = 200;

std::vector<Name> sorted_names(std::vector<std::string_view> texts, NamePool& names) {
    std::ranges::sort(texts);
    texts.erase(std::unique(texts.begin(), texts.end()), texts.end());
    std::vector<Name> sorted;
    sorted.reserve(texts.size());
    for (const std::string_view text : texts) sorted.push_back(names.intern(text));
    return sorted;
}

std::vector<Name> references_in(const Nodes& nodes, NamePool& names) {
    std::vector<std::string_view> read;
    for (const Node* node : nodes) {
        if (node->detail == Detail::none && !node->is_within_attribute && !node->dotted().empty())
            read.push_back(node->text);
    }
    return sorted_names(std::move(read), names);
}

bool is_useful(const Node& node) {
    if (node.kind != Kind::constant && node.detail != Detail::negate) return false;
    if (!node.is_text()) return syntax::number_of(node).has_value();
    const auto starts_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80; };
    return node.text.size() <= 4 * kLongestText &&
           std::cmp_less_equal(std::ranges::count_if(node.text, starts_character), kLongestText);
}

/// Empty where the node tests nothing.
Nodes sides_of_test(const Node& node) {
    const bool tests_text =
        node.kind == Kind::call && is_one_of(tail_of(node.callee()), {"startswith", "endswith", "find", "index",
                                                                      "count", "split", "partition", "get"});
    Nodes sides;
    if (!tests_text && node.kind != Kind::compare && node.kind != Kind::match) return sides;
    for (const Node& child : node.children()) {
        if (child.role != Role::keyword)
            sides.push_back(child.kind == Kind::match_case ? &child.child(Role::pattern) : &child);
    }
    return sides;
}

/// The first attribute that is not called, or else the first such name.
std::string_view subject_among(const Nodes& parts) {
    for (const Kind kind : {Kind::attribute, Kind::name}) {
        for (const Node* part : parts) {
            if (part->kind == kind && part->role != Role::callee) return tail_of(part->text);
        }
    }
    return "";
}

bool is_same(const Mention& one, const Mention& other) {
    if (one.subject.identity() != other.subject.identity() || one.value != other.value) return false;
    const auto* real = std::get_if<double>(&one.value);
    return real == nullptr || std::signbit(*real) == std::signbit(std::get<double>(other.value));
}

std::vector<Mention> literals_in(const Nodes& nodes, NamePool& names) {
    std::unordered_map<const Node*, std::string_view> subjects;
    Nodes passed_over;
    Nodes useful;
    Nodes parts;
    for (const Node* node : nodes) {
        if (is_useful(*node)) useful.push_back(node);
        if (node->kind == Kind::expression_statement) passed_over.push_back(node->first);
        if (node->kind == Kind::raise) syntax::walk(*node, passed_over);
        parts.clear();
        for (const Node* side : sides_of_test(*node)) syntax::walk(*side, parts);
        for (std::optional<std::string_view> subject; const Node* part : parts) {
            if (!is_useful(*part)) continue;
            if (!subject) subject = subject_among(parts);
            subjects[part] = *subject;
        }
    }
    std::ranges::sort(passed_over);
    std::vector<Mention> found;
    for (const bool tested : {true, false}) {
        for (const Node* node : useful) {
            const auto subject = subjects.find(node);
            if (found.size() == kMostLiterals) break;
            if ((subject != subjects.end()) != tested || std::ranges::binary_search(passed_over, node)) continue;
            Mention mention{{}, tested ? names.intern(subject->second) : Name(), tested};
            if (node->is_text()) {
                mention.value = names.intern(node->text);
            } else {
                std::visit([&](auto number) { mention.value = number; }, *syntax::number_of(*node));
            }
            if (std::ranges::none_of(found, [&](const Mention& other) { return is_same(mention, other); }))
                found.push_back(mention);
        }
    }
    found.shrink_to_fit();
    return found;
}

/// The variable that an expression is made from, and the steps that it takes.
struct NameOrigin {
    std::string_view variable;
    std::string via;
};

/// The steps between a path and its bytes, by the function or method that takes them.
std::string_view step_of_function(std::string_view name) {
    if (name == "open" || name == "io.open") return "open";
    if (name == "Path" || name == "pathlib.Path") return "path";
    return name == "BytesIO" || name == "io.BytesIO" ? "buffer" : "";
}

std::string_view step_of_method(std::string_view name) {
    if (name == "open") return "open_method";
    return is_one_of(name, {"read", "read_bytes", "read_text", "encode"}) ? name : "";
}

NameOrigin origin_of(const Node& expression) {
    const Node* node = &expression;
    // A text with a full stop added.
    if (const Node& right = node->child_at(1); node->detail == Detail::add && right.is_text() &&
                                               right.text.find_first_not_of(" .!?\n") == std::string_view::npos)
        node = &node->child_at(0);
    std::string via;
    while (node->kind == Kind::call) {
        const std::string_view method = tail_of(node->callee());
        const Node& first = node->child(Role::argument);
        std::string_view step = first ? step_of_function(node->callee()) : "";
        if (!step.empty()) {
            node = &first;
        } else if (first && is_one_of(method, {"str", "fspath", "abspath", "realpath", "expanduser", "normpath", "join",
                                               "list", "sorted", "set"})) {
            node = &node->last_child(Role::argument);  // what these give back is used as that would be
        } else {
            step = step_of_method(method);
            const bool converts =
                is_one_of(method, {"lower", "upper", "casefold", "strip", "resolve", "absolute", "expanduser"});
            if (node->child(Role::callee).kind != Kind::attribute || (step.empty() && !converts)) return {};
            node = &node->child(Role::callee).child_at(0);
        }
        if (!step.empty()) via.insert(0, std::string(step) + (via.empty() ? "" : " "));
    }
    return {node->dotted(), std::move(via)};
}

std::string_view comparand(const Node& node) {
    if (node.is_text()) return "text";
    if (const std::string_view type = syntax::literal_type(node); !type.empty()) return type;
    return node.callee() == "len" ? "int" : tail_of(origin_of(node).variable);
}

class UseFinder {
public:
    void visit(const Node& node) {
        switch (node.kind) {
            case Kind::await: awaited_.push_back(node.first); return;
            case Kind::call: return visit_call(node);
            case Kind::assign:
            case Kind::with_item: return add(node.child(Role::value), How::assigned, node.child(Role::target).dotted());
            case Kind::dict: return visit_dict(node);
            case Kind::for_loop:
            case Kind::comprehension:
                return add(node.child(Role::iter), How::iterated, node.child(Role::target).dotted());
            case Kind::subscript: return add_key(node.child_at(0), node.child(Role::index));
            case Kind::slice:
                for (const Node& bound : node.children(Role::bound)) add(bound, How::bound);
                return;
            case Kind::if_statement:
            case Kind::if_expression: return add(node.child(Role::test), How::tested);
            case Kind::compare: {
                const bool is_membership = node.detail == Detail::member;
                add(node.child_at(0), How::compared, is_membership ? "text" : comparand(node.child_at(1)));
                return add(node.child_at(1), is_membership ? How::searched : How::compared,
                           comparand(node.child_at(0)));
            }
            default: return;
        }
    }

    std::vector<Use> finish(const std::vector<Parameter>& parameters, NamePool& names) {
        std::vector<Found*> sorted;
        sorted.reserve(found_.size());
        for (Found& one : found_) sorted.push_back(&one);
        const auto variable_of = [](const Found* one) { return one->variable; };
        std::ranges::stable_sort(sorted, {}, variable_of);
        std::vector<std::string_view> pending;
        pending.reserve(parameters.size() + found_.size());
        for (const Parameter& parameter : parameters) pending.push_back(parameter.name);
        for (const Found& one : found_) {
            if (one.variable.starts_with("self.") || one.variable.starts_with('<')) pending.push_back(one.variable);
        }
        std::size_t kept = 0;
        while (!pending.empty()) {
            const auto own = std::ranges::equal_range(sorted, pending.back(), {}, variable_of);
            pending.pop_back();
            if (own.empty() || own[0]->is_kept || own[0]->variable == "self") continue;
            kept += own.size();
            for (Found* one : own) {
                one->is_kept = true;
                if (one->how == How::assigned || one->how == How::iterated) pending.push_back(one->what);
            }
        }
        std::vector<Use> uses;
        uses.reserve(kept);
        for (const Found* one : sorted) {
            if (!one->is_kept) continue;
            const bool is_same = !uses.empty() && uses.back().variable.text() == one->variable;
            uses.push_back({is_same ? uses.back().variable : names.intern(one->variable), one->how,
                            names.intern(one->what),
                            names.intern(one->position < 0 ? one->slot : std::to_string(one->position)),
                            names.intern(one->via), names.intern(one->word)});
        }
        return uses;
    }

private:
    using How = Use::How;
    static constexpr std::size_t kLongestWord = 32;

    struct Found {
        std::string_view variable;
        How how = How::passed;
        std::string_view what;
        std::string_view slot;
        int position = -1;  // of an argument, in place of a slot
        std::string via;
        std::string_view word;
        bool is_kept = false;
    };

    void visit_call(const Node& call) {
        const Node& callee = call.child(Role::callee);
        int position = 0;
        for (const Node& value : call.children(Role::argument))
            add(value, How::passed, callee.dotted(), "", position++);
        for (const Node& keyword : call.children(Role::keyword))
            add(keyword.child_at(0), How::passed, callee.dotted(), keyword.text);
        if (callee.kind == Kind::attribute)
            add(callee.child_at(0), How::method, tail_of(callee.text), has(awaited_, &call) ? "awaited" : "");
        if (callee.kind == Kind::attribute && tail_of(callee.text) == "get")
            add_key(callee.child_at(0), call.child(Role::argument));
    }

    void add_key(const Node& table, const Node& key) {
        if (table.kind == Kind::name && key.is_text()) add(table, How::keyed, key.text);
    }

    void visit_dict(const Node& dict) {
        Node::Children values = dict.children(Role::value);
        for (const Node& key : dict.children(Role::key)) {
            if (values == nullptr) return;
            add(*values, How::passed, "dict", key.is_text() ? key.text : "?");
            ++values;
        }
    }

    void add(const Node& operand, How how, std::string_view what = "", std::string_view slot = "", int position = -1) {
        const auto add_origin = [&](NameOrigin origin) {
            if (!origin.variable.empty())
                found_.push_back({origin.variable, how, what, slot, position, std::move(origin.via)});
        };
        if (operand.kind == Kind::list || operand.kind == Kind::tuple) {
            for (const Node& item : operand.children()) {
                NameOrigin origin = origin_of(item);
                origin.via += origin.via.empty() ? "listed" : " listed";
                add_origin(std::move(origin));
            }
            return;
        }
        const std::string_view type = syntax::literal_type(operand);
        if (type.empty()) return add_origin(origin_of(operand));
        for (const std::string_view variable : {"<str>", "<int>", "<float>", "<bool>"}) {
            if (how != How::passed || what == "dict" || variable.substr(1, variable.size() - 2) != type) continue;
            add_origin({variable, ""});
            if (operand.is_text() && operand.text.size() <= kLongestWord && !contains(operand.text, " "))
                found_.back().word = operand.text;
        }
    }

    Nodes awaited_;
    std::vector<Found> found_;
};

}  // namespace

Mentions mentions_in(const Nodes& nodes, NamePool& names) {
    return {references_in(nodes, names), literals_in(nodes, names)};
}

std::vector<Name> changes_in(const Nodes& nodes, NamePool& names) {
    std::vector<std::string_view> changed;
    std::vector<std::string_view> filled;
    std::vector<std::string_view> local;
    for (const Node* node : nodes) {
        const bool is_stored = node->detail == Detail::store;
        if (node->kind == Kind::global) {
            for (const Node& name : node->children()) changed.push_back(name.text);
        } else if (is_stored && !node->dotted().empty()) {
            (node->kind == Kind::name ? local : filled).push_back(node->text);
        } else if (node->kind == Kind::attribute
                       ? is_one_of(tail_of(node->text),
                                   {"append", "extend", "insert", "add", "update", "setdefault", "put", "fit"})
                       : is_stored && node->kind == Kind::subscript) {
            filled.push_back(node->child_at(0).dotted());
        }
    }
    if (!filled.empty()) std::ranges::sort(local);
    for (const std::string_view name : filled) {
        if (!name.empty() && !std::ranges::binary_search(local, syntax::head_of(name))) changed.push_back(name);
    }
    return sorted_names(std::move(changed), names);
}

std::vector<Use> uses_in(const Nodes& nodes, const std::vector<Parameter>& parameters, NamePool& names) {
    UseFinder finder;
    for (const Node* node : nodes) finder.visit(*node);
    return finder.finish(parameters, names);
}

}  // namespace mlassay
