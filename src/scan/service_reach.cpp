#include "scan/service_reach.h"

#include <fmt/format.h>

#include <functional>
#include <set>

#include "base/text.h"
#include "scan/service_objects.h"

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

    /// Whether something is read whose dotted name ends with these parts.
    [[nodiscard]] bool has_ending(const std::string& parts) const {
        return std::ranges::any_of(references_,
                                   [&](const std::string& name) { return ("." + name).ends_with("." + parts); });
    }

    [[nodiscard]] bool has_library_name(const std::string& dotted) const { return library_names_.contains(dotted); }

    [[nodiscard]] bool has_text_with(const std::string& part) const {
        return !part.empty() &&
               std::ranges::any_of(texts_, [&](const std::string& text) { return contains(text, part); });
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
            if (!is_own && contains(reference, ".")) {
                attributes_.insert(last_part(reference));
                references_.insert(reference);
            }
            if (found.outline == nullptr) library_names_.insert(found.rest);
        }
    }

    const Index& index_;
    std::set<const Mentions*> seen_;
    std::set<std::string> attributes_;
    std::set<std::string> references_;
    std::set<std::string> library_names_;
    std::set<std::string> texts_;
};

/// The name of a method in a REST address or the discovery client: `analyzeSentiment`, `longrunningrecognize`.
std::string squeezed(const std::string& method) { return ascii_lower(replace_all(method, "_", "")); }

/// The longest part of a call's `path` that a program must spell out.
std::string address_part(const ServiceCall& call) {
    return std::ranges::max(split(text_member(call.settings, "path"), '*'), {}, &std::string::size);
}

bool has_literal(const Outline& file, const std::function<bool(const std::string&)>& fits) {
    return std::ranges::any_of(file.functions, [&](const Function& function) {
        return std::ranges::any_of(function.mentions.literals, [&](const Literal& literal) {
            const auto* text = std::get_if<std::string>(&literal.value);
            return text != nullptr && fits(*text);
        });
    });
}

bool uses(const Index& index, const Outline& file, const Service& service) {
    const std::string maker = text_member(service.settings, "made_by");
    if (!maker.empty()) {
        return std::ranges::any_of(file.functions,
                                   [&](const Function& one) { return mentions_maker(index, {&file, &one}, maker); });
    }
    const auto imports = [&](std::string_view module) {
        return std::ranges::any_of(file.imports, [&](const Import& one) { return is_within(one.loads, module); });
    };
    // boto3 is also the client of storage and much else.
    const std::string name = text_member(service.settings, "named");
    if (!name.empty()) return has_literal(file, [&](const std::string& text) { return text == name; });
    if (std::ranges::any_of(service.modules, imports)) return true;
    const std::string host = text_member(service.settings, "host");
    const bool may_discover = imports("googleapiclient") || imports("apiclient");
    const auto names_host = [&](const std::string& text) {
        return contains(text, host) || (may_discover && text + ".googleapis.com" == host);
    };
    if (!host.empty() && has_literal(file, names_host)) return true;
    return std::ranges::any_of(service.calls, [&](const ServiceCall& call) {
        const std::string function = text_member(call.settings, "function");
        if (!function.empty())
            return imports(first_part(function)) || is_within(function, index.module_of(file.file).name);
        // With a header of its own, a path may be one that other interfaces have too.
        const std::string part = call.settings.contains("header") ? "" : address_part(call);
        return !part.empty() && has_literal(file, [&](const std::string& text) { return contains(text, part); });
    });
}

/// For a call that is reached over HTTP, or through a library's function.
bool is_named(const ServiceCall& call, const Names& names) {
    const Json& aliases = member(call.settings, "aliases");
    if (std::any_of(aliases.begin(), aliases.end(), [&](const Json& alias) { return names.has_ending(alias); }))
        return true;
    if (const std::string function = text_member(call.settings, "function"); !function.empty()) {
        const bool is_method = std::isupper(static_cast<unsigned char>(last_part(before_last_part(function))[0])) != 0;
        return names.has_library_name(function) || (is_method && names.has_attribute(last_part(function)));
    }
    return names.has_text_with(address_part(call)) || (aliases.empty() && names.has_attribute(call.method));
}

/// The calls of an object that is made for a task, as a pipeline is. Where no task is named, it may be any.
void add_tasks(const Service& service, const Names& names, bool names_any_task, std::vector<std::string>& calls) {
    if (!names.has_library_name(text_member(service.settings, "made_by"))) return;
    for (const ServiceCall& call : service.calls) {
        const Json& tasks = call.settings.at("tasks");
        if (!names_any_task ||
            std::any_of(tasks.begin(), tasks.end(), [&](const Json& task) { return names.has_feature(task); }))
            calls.push_back(call.name);
    }
}

bool names_a_task(const Service& service, const Names& names) {
    const auto names_one = [&](const Json& tasks) {
        return std::any_of(tasks.begin(), tasks.end(), [&](const Json& task) { return names.has_feature(task); });
    };
    return names_one(member(service.settings, "other_tasks")) ||
           std::ranges::any_of(service.calls,
                               [&](const ServiceCall& call) { return names_one(member(call.settings, "tasks")); });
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
        const auto uses_it = [&](const auto& entry) { return uses(index, entry.second, service); };
        if (service.name == kProjectService || std::ranges::any_of(index.outlines(), uses_it))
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
    std::set<std::string> own_calls;
    for (const Symbol& one : functions) {
        if (stands_for_service(one)) own_calls.insert(call_of(one));
    }
    leave_out_services(route.reach);
    route.calls = calls_in(route.reach);
    for (const std::string& call : own_calls) {
        if (!has(route.calls, call)) route.calls.push_back(call);
    }
    return route;
}

std::string ServiceFinder::call_of(const Symbol& function) const {
    const std::string& name = function.function->name;
    if (function.function->marks.has_kind("service")) return fmt::format("{}.{}", kProjectService, last_part(name));
    for (const Service* service : services_) {
        for (const ServiceCall& call : service->calls) {
            const std::string wanted = text_member(call.settings, "function");
            if (wanted.ends_with(name) && wanted == index_.module_of(function.outline->file).name + "." + name)
                return call.name;
        }
    }
    return "";
}

/// Such a function never runs, and nor does what only it calls.
void ServiceFinder::leave_out_services(Reach& reach) const {
    std::set<const Function*> unreached;
    for (const Symbol& one : reach.functions) {
        if (!stands_for_service(one)) continue;
        for (const Symbol& inner : reach_of(index_, one).functions) unreached.insert(inner.function);
    }
    for (std::size_t before = 0; !unreached.empty() && before != unreached.size();) {
        before = unreached.size();
        std::set<std::string> mentioned;
        for (const Symbol& one : reach.functions) {
            if (unreached.contains(one.function)) continue;
            for (const std::string& reference : one.function->mentions.references)
                mentioned.insert(last_part(reference));
        }
        for (const Symbol& one : reach.functions) {
            const bool is_start = &one == reach.functions.data();
            if ((is_start || mentioned.contains(last_part(one.function->name))) && !stands_for_service(one))
                unreached.erase(one.function);
        }
    }
    std::erase_if(reach.functions, [&](const Symbol& one) { return unreached.contains(one.function); });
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
        return std::ranges::any_of(services_, [&](const Service* service) { return uses(index_, *one, *service); });
    });
}

std::vector<std::string> ServiceFinder::calls_in(const Reach& reach) const {
    std::vector<std::string> calls;
    if (!has_any()) return calls;
    for (const Symbol& one : reach.functions) {
        if (stands_for_service(one)) calls.push_back(call_of(one));
    }
    const Names names(index_, reach);
    std::optional<Names> with_makers;
    for (const Service* service : services_) {
        if (service->name == kProjectService) continue;
        if (service->settings.contains("made_by")) {
            if (!with_makers) with_makers.emplace(index_, with_makers_of_objects(index_, reach));
            const auto names_task = [&](const Service* one) { return names_a_task(*one, *with_makers); };
            add_tasks(*service, *with_makers, std::ranges::any_of(services_, names_task), calls);
            continue;
        }
        if (member(service->settings, "protobuf") != true) {
            for (const ServiceCall& call : service->calls) {
                if (is_named(call, names) && !has(calls, call.name)) calls.push_back(call.name);
            }
            continue;
        }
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
