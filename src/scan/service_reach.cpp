#include "scan/service_reach.h"

#include <fmt/format.h>

#include <set>

#include "base/text.h"
#include "scan/model_calls.h"
#include "scan/network_inputs.h"
#include "scan/service_objects.h"
#include "source/file_names.h"

namespace mlassay {
namespace {

/// What shows that a file uses a service.
class Signs {
public:
    explicit Signs(const Service& service)
        : modules_(service.modules), maker_(service.made_by), name_(service.named), host_(service.host) {
        if (!host_.empty()) addresses_.insert(host_);
        for (const Json& address : member(service.settings, "addresses")) addresses_.insert(address.get<std::string>());
        for (const ServiceCall& call : service.calls) {
            if (const std::string& function = call.function; !function.empty()) {
                functions_.push_back(function);
                modules_.push_back(first_part(function));
            } else if (!call.settings.contains("header") && !service.settings.contains("addresses") &&
                       !address_part(call).empty()) {
                // Either of those says that other servers have such a path too, so that it is no sign.
                addresses_.insert(address_part(call));
            }
        }
    }

    [[nodiscard]] bool are_in(const Index& index, const Outline& file,
                              const std::vector<std::string_view>& texts) const {
        if (!maker_.empty()) {
            return index.imports(first_part(maker_)) && uses_maker(index, file, maker_);
        }
        // boto3 is also the client of storage and much else.
        if (!name_.empty()) return has(texts, name_);
        const auto imports = [&](std::string_view module) {
            return std::ranges::any_of(file.imports, [&](const Import& one) { return is_within(one.loads, module); });
        };
        const auto is_here = [&](const std::string& function) {
            return is_within(function, index.module_of(file.file).name);
        };
        const auto is_spelled = [&](const std::string& part) {
            return std::ranges::any_of(texts, [&](std::string_view text) { return contains(text, part); });
        };
        return std::ranges::any_of(modules_, imports) || std::ranges::any_of(functions_, is_here) ||
               std::ranges::any_of(addresses_, is_spelled) ||
               (after_first_part(host_) == "googleapis.com" && has(texts, first_part(host_)) &&
                (imports("googleapiclient") || imports("apiclient")));
    }

private:
    std::vector<std::string> modules_;
    std::string maker_;
    std::string name_;
    std::string host_;
    std::vector<std::string> functions_;
    std::set<std::string> addresses_;
};

std::vector<std::string_view> texts_in(const Outline& file) {
    std::vector<std::string_view> texts;
    for (const Function& function : file.functions) {
        for (const Mention& literal : function.mentions.literals) {
            if (literal.text() != nullptr) texts.emplace_back(*literal.text());
        }
    }
    return texts;
}

/// Whether the reference is to a method of a parameter, or of something that an instance holds.
bool is_on_given_object(const Function& function, const std::string& reference) {
    const std::string holder = before_last_part(reference);
    return holder.starts_with("self.") ||
           std::ranges::find(function.parameters, holder, &Parameter::name) != function.parameters.end();
}

bool imports_library(const Index& index, const Outline& file, const CountedLibrary& library) {
    // A project's own `agents` is no library.
    return std::ranges::any_of(file.imports, [&](const Import& one) {
        return library.holds(one.loads) && index.imported_by(file, one.loads).empty();
    });
}

std::vector<const CountedLibrary*> frameworks_in(const Index& index, const Catalogue& catalogue) {
    std::vector<const CountedLibrary*> used = catalogue.frameworks();
    std::erase_if(used, [&](const CountedLibrary* library) {
        const auto imports_it = [&](const auto& entry) { return imports_library(index, entry.second, *library); };
        return std::ranges::none_of(index.outlines(), imports_it);
    });
    return used;
}

/// Only a notebook's own code can use what it defines.
bool can_import(const Outline& user, const Outline& definer) { return &user == &definer || !is_notebook(definer.file); }

}  // namespace

std::vector<const Service*> services_in(const Index& index, const Catalogue& catalogue) {
    const std::vector<Service>& all = catalogue.services();
    const std::vector<Signs> signs(all.begin(), all.end());
    std::vector<bool> is_used(all.size());
    for (const auto& [name, file] : index.outlines()) {
        const std::vector<std::string_view> texts = texts_in(file);
        for (std::size_t i = 0; i < all.size(); ++i) is_used[i] = is_used[i] || signs[i].are_in(index, file, texts);
    }
    std::vector<const Service*> used;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (is_used[i] || all[i].name == kProjectService) used.push_back(&all[i]);
    }
    return used;
}

ServiceFinder::ServiceFinder(const Index& index, const Catalogue& catalogue)
    : index_(index),
      graph_(index),
      services_(services_in(index, catalogue)),
      frameworks_(frameworks_in(index, catalogue)),
      recogniser_(graph_, services_) {
    if (!has_any()) return;
    std::map<std::string, std::string> calls_by_function;
    for (const Service* service : services_) {
        for (const ServiceCall& call : service->calls) {
            if (!call.function.empty()) calls_by_function.emplace(call.function, call.name);
        }
    }
    for (const auto& [file, outline] : index.outlines()) {
        for (const Function& function : outline.functions) {
            if (function.marks.has_kind("service")) {
                replaced_[&function] = fmt::format("{}.{}", kProjectService, last_part(function.name));
            } else if (!calls_by_function.empty()) {
                const auto call = calls_by_function.find(index.module_of(file).name + "." + function.name);
                if (call != calls_by_function.end()) replaced_[&function] = call->second;
            }
        }
    }
    find_holders(catalogue);
    find_collaborators();
}

void ServiceFinder::find_holders(const Catalogue& catalogue) {
    Origins origins(index_);
    for (const ModelCall& call : find_model_calls(index_, catalogue, origins, find_models(index_, origins))) {
        if (!call.reaches.empty() && !call.is_presumed && call.reaches != kProjectService)
            add_holder(*call.file, *call.holder, call.reaches);
    }
    // Only running tells which calls of these send a request.
    for (const CountedLibrary& library : catalogue.installed()) {
        if (!has(frameworks_, &library)) continue;
        const auto is_its = [&](const Origin& one) { return library.holds(one.chain); };
        for (const auto& [name, file] : index_.outlines()) {
            for (const Call& call : file.calls) {
                if (std::ranges::any_of(origins.of(file, call.lines.first, call.callee), is_its))
                    add_holder(file, origins.function_at(file, call.lines.first), library.name);
            }
        }
    }
}

void ServiceFinder::add_holder(const Outline& file, const Function& holder, const std::string& reached) {
    // An inner function may be run by whatever its outer one hands it to.
    for (const Function& function : file.functions) {
        const bool holds_it = &function == &holder || holder.name.starts_with(function.name + ".<locals>.");
        if (holds_it && !has(holders_[&function], reached)) holders_[&function].push_back(reached);
    }
}

bool ServiceFinder::is_in_client(std::string_view dotted) const {
    const auto holds_it = [&](const std::string& module) { return is_within(dotted, module); };
    const auto is_its = [&](const Service* service) {
        return service->name != kProjectService && std::ranges::any_of(service->modules, holds_it);
    };
    return std::ranges::any_of(services_, is_its) ||
           std::ranges::any_of(frameworks_, [&](const CountedLibrary* one) { return one->holds(dotted); });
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
    for (const auto& [name, symbols] : methods) {
        for (const Symbol& method : symbols) {
            if (calls_in(graph_.reach_of(method)).empty()) {
                if (implementations_.of(method).empty()) without_calls_.insert(method.function);
            } else {
                collaborators_[name].push_back(method);
            }
        }
    }
    if (collaborators_.empty()) return;
    for (const auto& [file, outline] : index_.outlines()) {
        for (const Function& function : outline.functions) {
            for (const std::string& reference : function.mentions.references) {
                if (collaborators_.contains(last_part(reference)) && is_on_given_object(function, reference))
                    shared_methods_[&function].push_back(last_part(reference));
            }
        }
    }
}

const Reach& ServiceFinder::reach_of_implementations(const std::string& name) {
    const auto [entry, is_new] = reach_by_method_.try_emplace(name);
    Reach& all = entry->second;
    if (!is_new) return all;
    std::unordered_set<const Code*> functions;
    std::unordered_set<const Code*> with_literals;
    for (const Symbol& method : collaborators_.at(name)) {
        Reach one = graph_.reach_of(method);
        std::erase_if(one.functions, [&](const Code* code) { return !functions.insert(code).second; });
        std::erase_if(one.with_literals, [&](const Code* code) { return !with_literals.insert(code).second; });
        all.append(one);
    }
    return all;
}

void ServiceFinder::add_collaborators(ServiceRoute& route) {
    std::vector<const Code*>& functions = route.reach.functions;
    for (std::size_t next = 0; next < functions.size(); ++next) {
        const auto called = shared_methods_.find(functions[next]->function);
        if (called == shared_methods_.end()) continue;
        for (const std::string& name : called->second) {
            if (std::ranges::find(route.collaborators, name, &Collaborator::method) != route.collaborators.end())
                continue;
            for (const Symbol& method : collaborators_.at(name)) {
                if (can_import(*functions[0]->outline, *method.outline))
                    route.collaborators.push_back(
                        {name, index_.module_of(method.outline->file), method.function->owner});
            }
            Reach more = reach_of_implementations(name);
            const std::unordered_set<const Code*> known(functions.begin(), functions.end());
            std::erase_if(more.functions, [&](const Code* one) { return known.contains(one); });
            route.reach.append(more);
        }
    }
}

void ServiceFinder::add_implementations(const Symbol& method, ServiceRoute& route) {
    const std::vector<const Code*> own = route.reach.functions;
    for (const Symbol& type : implementations_.of(method)) {
        if (!can_import(*method.outline, *type.outline)) continue;
        route.implementations.push_back({"", index_.module_of(type.outline->file), type.type->name});
        for (const Function* filled : type.outline->methods_of(type.type->name)) {
            const auto calls_it = [&](const Code* code) {
                return has(code->function->mentions.references, "self." + last_part(filled->name));
            };
            if (std::ranges::none_of(own, calls_it)) continue;
            Reach more = graph_.reach_of({type.outline, filled});
            std::erase_if(more.functions, [&](const Code* one) { return has(route.reach.functions, one); });
            route.reach.append(more);
        }
    }
}

ServiceRoute ServiceFinder::route_of(const Symbol& function) {
    ServiceRoute route{graph_.reach_of(function), {}, {}, {}};
    if (has_any()) add_implementations(function, route);
    if (!shared_methods_.empty()) add_collaborators(route);
    std::set<std::string> own_calls;
    for (const Code* one : replaced_.empty() ? std::span<const Code*>() : route.reach.functions) {
        if (stands_for_service(one->symbol())) own_calls.insert(call_of(one->symbol()));
    }
    if (!own_calls.empty()) leave_out_services(route.reach);
    route.calls = calls_in(route.reach);
    for (const std::string& call : own_calls) {
        if (!has(route.calls, call)) route.calls.push_back(call);
    }
    return route;
}

std::string ServiceFinder::call_of(const Symbol& function) const {
    const auto found = replaced_.find(function.function);
    return found == replaced_.end() ? "" : found->second;
}

/// Such a function never runs, and nor does what only it calls.
void ServiceFinder::leave_out_services(Reach& reach) {
    std::set<const Function*> unreached;
    for (const Code* one : reach.functions) {
        if (!stands_for_service(one->symbol())) continue;
        for (const Code* inner : graph_.reach_of(one->symbol()).functions) unreached.insert(inner->function);
    }
    for (std::size_t before = 0; !unreached.empty() && before != unreached.size();) {
        before = unreached.size();
        std::set<std::string> mentioned;
        for (const Code* one : reach.functions) {
            if (unreached.contains(one->function)) continue;
            for (const std::string& reference : one->function->mentions.references)
                mentioned.insert(last_part(reference));
        }
        for (const Code* one : reach.functions) {
            const bool is_start = one == reach.functions[0];
            if ((is_start || mentioned.contains(last_part(one->function->name))) && !stands_for_service(one->symbol()))
                unreached.erase(one->function);
        }
    }
    std::erase_if(reach.functions, [&](const Code* one) { return unreached.contains(one->function); });
}

bool ServiceFinder::uses_client(const Symbol& function) const {
    return std::ranges::any_of(function.function->mentions.references, [&](const std::string& reference) {
        const Symbol found = index_.resolve(*function.outline, reference);
        return found.outline == nullptr && is_in_client(found.rest);
    });
}

bool ServiceFinder::is_service_program(const Outline& file) {
    if (!has_any()) return false;
    if (!service_programs_) {
        std::vector<Signs> signs;
        signs.reserve(services_.size());
        for (const Service* service : services_) signs.emplace_back(*service);
        service_programs_ = index_.with_importers([&](const Outline& one) {
            const std::vector<std::string_view> texts = texts_in(one);
            const auto is_imported = [&](const CountedLibrary* own) { return imports_library(index_, one, *own); };
            return std::ranges::any_of(signs, [&](const Signs& own) { return own.are_in(index_, one, texts); }) ||
                   std::ranges::any_of(frameworks_, is_imported);
        });
        // A network's file does without stubs if it can, since they would hide its faults.
        const std::set<const Outline*> with_clients = index_.with_importers([&](const Outline& one) {
            const Function* body = one.function(kModuleBody);
            return body != nullptr && uses_client({&one, body});
        });
        for (const Outline* network : index_.with_importers(imports_runnable_framework)) {
            if (!with_clients.contains(network)) service_programs_->erase(network);
        }
    }
    return service_programs_->contains(&file);
}

std::vector<std::string> ServiceFinder::calls_in(const Reach& reach) {
    std::vector<std::string> calls;
    if (!has_any()) return calls;
    for (const Code* one : replaced_.empty() ? std::span<const Code* const>() : reach.functions) {
        if (stands_for_service(one->symbol())) calls.push_back(call_of(one->symbol()));
    }
    for (const std::string& call : recogniser_.calls_in(reach)) {
        if (!has(calls, call)) calls.push_back(call);
    }
    for (const Code* one : holders_.empty() ? std::span<const Code* const>() : reach.functions) {
        const auto held = holders_.find(one->function);
        for (const std::string& name : held == holders_.end() ? std::span<const std::string>() : held->second) {
            const auto is_its = [&](const std::string& call) { return first_part(call) == first_part(name); };
            if (std::ranges::none_of(calls, is_its)) calls.push_back(name);
        }
    }
    return calls;
}

bool has_method(const Service& service, const std::string& method) {
    return has(service.general_methods, method) ||
           std::ranges::find(service.calls, method, &ServiceCall::method) != service.calls.end();
}

}  // namespace mlassay
