#include "scan/reach.h"

#include <set>

#include "base/text.h"

namespace mlassay {
namespace {

class Walk {
public:
    explicit Walk(const Index& index) : index_(index) {}

    Reach from(const Symbol& start) {
        add_function(start);
        for (std::size_t next = 0; next < reach_.functions.size();) {
            for (; next < reach_.functions.size(); ++next) visit(Symbol(reach_.functions[next]));
            add_named_methods();
        }
        return std::move(reach_);
    }

private:
    void add_function(const Symbol& symbol) {
        if (symbol.function != nullptr && seen_.insert(symbol.function).second) reach_.functions.push_back(symbol);
    }

    void visit(const Symbol& symbol) {
        const Function& function = *symbol.function;
        add_literals(function.mentions);
        const Class* owner = symbol.outline->class_named(function.owner);
        if (owner != nullptr) add_class({symbol.outline, nullptr, owner}, false);
        for (const std::string& reference : function.mentions.references) {
            const Symbol found = index_.resolve(*symbol.outline, reference);
            if (found.outline == nullptr && !found.rest.empty()) continue;  // a library's
            add_function(found);
            if (found.type != nullptr && found.rest.empty()) add_function(index_.method(found, "__init__"));
            add_held(found);
            for (const std::string& name :
                 split(found.outline != nullptr ? found.rest : after_first_part(reference), '.')) {
                attributes_.insert(name);
                const auto constant = symbol.outline->globals.find(name);  // of a class
                if (constant != symbol.outline->globals.end())
                    add_held({symbol.outline, nullptr, nullptr, &constant->second});
            }
        }
    }

    /// What a class or a global holds was built earlier, so its methods can run, and its constructor can't.
    void add_held(const Symbol& symbol) {
        if (symbol.type != nullptr) add_class(symbol, true);
        if (symbol.global == nullptr || !seen_.insert(symbol.global).second) return;
        add_literals(*symbol.global);
        for (const std::string& reference : symbol.global->references)
            add_held(index_.resolve(*symbol.outline, reference));
    }

    void add_class(const Symbol& type, bool may_be_called) {
        if (may_be_called) called_.insert(type.type);
        if (!seen_.insert(type.type).second) return;
        classes_.push_back(type);
        const Symbol constructor = index_.method(type, "__init__");
        if (constructor.function == nullptr) return;
        for (const std::string& reference : constructor.function->mentions.references) {
            add_held(index_.resolve(*constructor.outline, reference));
        }
    }

    void add_named_methods() {
        for (const Symbol& type : classes_) {
            std::set<std::string> names;
            for (const Symbol& owner : index_.lineage(type)) {
                for (const Function& function : owner.outline->functions) {
                    if (function.owner == owner.type->name && !function.is_constructor())
                        names.insert(last_part(function.name));
                }
            }
            for (const std::string& name : names) {
                const bool is_implicit =
                    called_.contains(type.type) && is_one_of(name, {"__call__", "forward", "call", "build"});
                if (attributes_.contains(name) || is_implicit) add_function(index_.method(type, name));
            }
        }
    }

    void add_literals(const Mentions& mentions) {
        reach_.literals.insert(reach_.literals.end(), mentions.literals.begin(), mentions.literals.end());
    }

    const Index& index_;
    Reach reach_;
    std::set<const void*> seen_;
    std::vector<Symbol> classes_;
    std::set<const Class*> called_;
    std::set<std::string> attributes_;
};

}  // namespace

Reach reach_of(const Index& index, const Symbol& function) { return Walk(index).from(function); }

}  // namespace mlassay
