#include "scan/service_reach.h"

#include <set>

#include "base/text.h"

namespace mlassay {
namespace {

/// The attributes that some code reads from things outside the project, and its texts.
class Names {
public:
    Names(const Index& index, const Reach& reach) : index_(index) {
        for (const Symbol& symbol : reach.functions) add(*symbol.outline, symbol.function->mentions);
        for (const Literal& literal : reach.literals) {
            if (const auto* text = std::get_if<std::string>(&literal.value)) texts_.insert(*text);
        }
    }

    [[nodiscard]] bool has_attribute(const std::string& name) const { return attributes_.contains(name); }
    [[nodiscard]] bool has_feature(const std::string& name) const {
        return !name.empty() && (has_attribute(name) || texts_.contains(name));
    }

    /// At the end of an address, or in camel case.
    [[nodiscard]] bool has_rest_method(const std::string& lower_case) const {
        const auto ends_address = [&](const std::string& text) {
            return contains(ascii_lower(text), ":" + lower_case);
        };
        return std::ranges::any_of(texts_, ends_address) ||
               std::ranges::any_of(attributes_,
                                   [&](const std::string& name) { return ascii_lower(name) == lower_case; });
    }

private:
    void add(const Outline& outline, const Mentions& mentions) {
        if (!seen_.insert(&mentions).second) return;
        for (const std::string& reference : mentions.references) {
            const Symbol found = index_.resolve(outline, reference);
            if (found.global != nullptr) add(*found.outline, *found.global);
            const bool is_own = found.function != nullptr || before_last_part(reference) == "self";
            if (!is_own && contains(reference, ".")) attributes_.insert(last_part(reference));
        }
    }

    const Index& index_;
    std::set<const Mentions*> seen_;
    std::set<std::string> attributes_;
    std::set<std::string> texts_;
};

/// The name of a method in a REST address or the discovery client: `analyzeSentiment`, `longrunningrecognize`.
std::string squeezed(const std::string& method) { return ascii_lower(replace_all(method, "_", "")); }

bool uses(const Outline& file, const Service& service) {
    const auto imports = [&](std::string_view module) {
        return std::ranges::any_of(file.imports, [&](const Import& one) { return is_within(one.loads, module); });
    };
    if (std::ranges::any_of(service.modules, imports)) return true;
    const std::string host = text_member(service.settings, "host");
    const bool may_discover = imports("googleapiclient") || imports("apiclient");
    const auto names_it = [&](const Literal& literal) {
        const auto* text = std::get_if<std::string>(&literal.value);
        return text != nullptr && (contains(*text, host) || (may_discover && *text + ".googleapis.com" == host));
    };
    return !host.empty() && std::ranges::any_of(file.functions, [&](const Function& function) {
        return std::ranges::any_of(function.mentions.literals, names_it);
    });
}

/// Whether the reference is to a method of a parameter, or of something that an instance holds.
bool is_on_given_object(const Function& function, const std::string& reference) {
    const std::string holder = before_last_part(reference);
    return holder.starts_with("self.") ||
           std::ranges::find(function.parameters, holder, &Parameter::name) != function.parameters.end();
}

}  // namespace

ServiceFinder::ServiceFinder(const Index& index, const Catalogue& catalogue) : index_(index) {
    for (const Service& service : catalogue.services()) {
        if (std::ranges::any_of(index.outlines(), [&](const auto& entry) { return uses(entry.second, service); }))
            services_.push_back(&service);
    }
    if (has_any()) find_collaborators();
}

void ServiceFinder::find_collaborators() {
    // Files, queues and connections have these too.
    const auto is_common = [](const std::string& name) {
        return is_one_of(name, {"get", "put", "post", "read", "write", "send", "save", "open", "close", "run", "start",
                                "stop", "update", "append", "add", "join", "load"});
    };
    std::map<std::string, std::vector<Symbol>> methods;
    for (const auto& [file, outline] : index_.outlines()) {
        for (const Function& function : outline.functions) {
            const std::string name = last_part(function.name);
            if (!function.owner.empty() && !name.starts_with('_') && !is_common(name))
                methods[name].push_back({&outline, &function});
        }
    }
    for (auto& [name, symbols] : methods) {
        std::erase_if(symbols, [&](const Symbol& method) { return calls_in(reach_of(index_, method)).empty(); });
        if (symbols.size() == 1) collaborators_[name] = symbols[0];
    }
}

ServiceRoute ServiceFinder::route_of(const Symbol& function) const {
    ServiceRoute route{reach_of(index_, function), {}, {}};
    std::vector<Symbol>& functions = route.reach.functions;
    for (std::size_t next = 0; next < functions.size() && !collaborators_.empty(); ++next) {
        const Function& caller = *functions[next].function;
        for (const std::string& reference : caller.mentions.references) {
            const auto found = collaborators_.find(last_part(reference));
            if (found == collaborators_.end() || !is_on_given_object(caller, reference) ||
                std::ranges::find(route.collaborators, found->first, &Collaborator::method) !=
                    route.collaborators.end())
                continue;
            const Symbol& method = found->second;
            route.collaborators.push_back(
                {found->first, index_.module_of(method.outline->file), method.function->owner});
            Reach more = reach_of(index_, method);
            for (const Symbol& one : more.functions) {
                if (std::ranges::find(functions, one.function, &Symbol::function) == functions.end())
                    functions.push_back(one);
            }
            std::ranges::move(more.literals, std::back_inserter(route.reach.literals));
        }
    }
    route.calls = calls_in(route.reach);
    return route;
}

bool ServiceFinder::is_service_program(const Outline& file) const {
    if (!has_any()) return false;
    std::vector<const Outline*> files{&file};
    for (std::size_t next = 0; next < files.size(); ++next) {
        const Outline& importer = *files[next];
        for (const Import& one : importer.imports) {
            if (is_one_of(first_part(one.loads), {"torch", "tensorflow", "keras", "jax", "flax"})) return false;
            for (const Outline* imported : index_.imported_by(importer, one.loads)) {
                if (!has(files, imported)) files.push_back(imported);
            }
        }
    }
    return std::ranges::any_of(files, [&](const Outline* one) {
        return std::ranges::any_of(services_, [&](const Service* service) { return uses(*one, *service); });
    });
}

std::vector<std::string> ServiceFinder::calls_in(const Reach& reach) const {
    std::vector<std::string> calls;
    if (!has_any()) return calls;
    const Names names(index_, reach);
    for (const Service* service : services_) {
        const auto names_one = [&](const Json& methods) {
            return std::any_of(methods.begin(), methods.end(),
                               [&](const Json& method) { return names.has_attribute(method); });
        };
        const auto is_selected = [&](const ServiceCall& call) { return names.has_feature(call.feature); };
        const bool may_ask_anything = names_one(member(service->settings, "general_methods")) &&
                                      std::ranges::none_of(service->calls, is_selected);
        for (const ServiceCall& call : service->calls) {
            if (may_ask_anything || is_selected(call) || names.has_attribute(call.method) ||
                names_one(member(call.settings, "aliases")) || names.has_rest_method(squeezed(call.method)))
                calls.push_back(call.name);
        }
    }
    return calls;
}

bool has_method(const Service& service, const std::string& method) {
    return has(member(service.settings, "general_methods"), method) ||
           std::ranges::find(service.calls, method, &ServiceCall::method) != service.calls.end();
}

}  // namespace mlassay
