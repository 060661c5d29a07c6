#include "scan/model_calls.h"

#include <unordered_set>

#include "base/text.h"
#include "scan/service_reach.h"
#include "scan/syntax/tree.h"
#include "services/counted_libraries.h"

namespace mlassay {
namespace {

using syntax::tail_of;

/// A service of the catalogue, in the terms of the libraries that are only counted.
CountedLibrary as_library(const Service& service) {
    if (!service.made_by.empty())
        return {.service = service.name,
                .modules = {{service.made_by}},
                .objects = {{service.made_by + "()"}},
                .is_local = true};
    CountedLibrary library{.service = service.name, .modules = {service.modules}, .methods = service.general_methods};
    for (const ServiceCall& call : service.calls) {
        library.methods.insert(library.methods.end(), call.aliases.begin(), call.aliases.end());
        if (!call.function.empty()) {
            library.calls.all.push_back(call.function);
            library.calls.all.push_back(before_last_part(call.function) + "()." + last_part(call.function));
        } else if (call.aliases.empty() || service.is_googles) {
            library.methods.push_back(call.method);
        }
        if (!address_part(call).empty()) library.addresses.push_back(address_part(call));
    }
    if (!service.host.empty()) library.addresses.push_back(service.host);
    return library;
}

/// The chain without those of its calls that give back their own object.
std::string simplified(std::string chain) {
    if (!contains(chain, "().")) return chain;
    for (const std::string& method : counted_libraries().same_object) {
        const std::string step = "()." + method + "()";
        for (std::size_t at = chain.find(step); at != std::string::npos; at = chain.find(step, at))
            chain.replace(at, step.size(), "()");
    }
    return chain;
}

/// Whether the chain is a function of a module, or a method of a new instance of a class: its owner is then sure.
bool has_plain_owner(const std::string& chain) {
    const std::string owner = before_last_part(chain);
    if (!contains(owner, "(")) return !contains(owner, ".");
    return owner.find('(') == owner.size() - 2 && std::isupper(static_cast<unsigned char>(tail_of(owner)[0])) != 0;
}

ModelCall call_of(const CountedLibrary& library, const Outline& file, const Function& holder, const Call& call) {
    const std::string reaches = library.is_framework() ? library.name : library.service;
    return {&file, &holder, &call, reaches.empty() ? library.name : "", reaches, library.is_local};
}

class CallFinder {
public:
    CallFinder(const Index& index, const Catalogue& catalogue, Origins& origins) : index_(index), origins_(origins) {
        for (const Service* service : services_in(index, catalogue)) add(as_library(*service), true);
        std::set<std::string> imported;
        for (const auto& [file, outline] : index.outlines()) {
            for (const Import& one : outline.imports) {
                // A project's own `agents` is no library.
                if (!imported.contains(one.loads) && index.imported_by(outline, one.loads).empty())
                    imported.insert(one.loads);
            }
            for (const Function& function : outline.functions) {
                if (!function.owner.empty() && !stands_for_service({&outline, &function}))
                    own_methods_.insert(tail_of(function.name));
            }
        }
        for (const std::vector<CountedLibrary>* libraries : {&counted_libraries().libraries, &catalogue.installed()}) {
            for (const CountedLibrary& library : *libraries)
                add(library, std::ranges::any_of(imported, [&](const std::string& one) { return library.holds(one); }));
        }
    }

    /// A library's network that a model of the project's calls is one of its layers, and no model call.
    void add_calls_of(const Outline& file, const std::unordered_set<const Class*>& models,
                      std::vector<ModelCall>& found) {
        std::map<int, ModelCall> by_line;
        std::optional<ModelCall> presumed;
        for (const Call& call : file.calls) {
            const Function& holder = origins_.function_at(file, call.lines.first);
            const bool is_in_model = models.contains(file.class_named(holder.owner));
            const std::string tail(tail_of(call.callee));
            const bool is_decorator = call.lines.first < holder.line;
            if (is_decorator || ((is_in_model || call.is_handed_on) && !tails_.contains(tail)) ||
                stands_for_service({&file, &holder}))
                continue;
            std::vector<Origin> origins = origins_.of(file, call.lines.first, call.callee);
            for (Origin& origin : origins) origin.chain = simplified(std::move(origin.chain));
            const CountedLibrary* library = library_called(call, origins);
            if (library == nullptr && has(counted_libraries().senders, tail) && !is_own(origins))
                library = library_addressed(file, holder);
            if (library != nullptr && !(library->is_local && is_in_model)) {
                by_line.insert({call.lines.first, call_of(*library, file, holder, call)});
            } else if (const CountedLibrary* used = presumed ? nullptr : library_used(origins)) {
                presumed = call_of(*used, file, holder, call);
                presumed->is_local = false;
                presumed->is_presumed = true;
            }
        }
        for (const auto& [line, call] : by_line) found.push_back(call);
        if (by_line.empty() && presumed) found.push_back(*presumed);
    }

private:
    /// Only in a project that uses the library does a method's name tell anything.
    void add(CountedLibrary library, bool is_used) {
        if (!is_used) library.methods.clear(), library.is_presumed = false;
        for (const std::string& method : library.methods) tails_.emplace(tail_of(method));
        libraries_.push_back(std::move(library));
    }

    [[nodiscard]] bool stands_for_service(const Symbol& function) const {
        if (function.function->marks.has_kind("service")) return true;
        return std::ranges::any_of(libraries_, [&](const CountedLibrary& library) {
            return library.name.empty() && !library.calls.all.empty() &&
                   has(library.calls.all,
                       index_.module_of(function.outline->file).name + "." + function.function->name);
        });
    }

    static bool is_own(const std::vector<Origin>& origins) {
        return !origins.empty() && std::ranges::all_of(origins, [](const Origin& one) { return one.chain.empty(); });
    }

    static bool is_its_chain(const CountedLibrary& library, const std::string& chain) {
        if (library.calls.fit_chain(chain) || library.objects.fit_chain(chain)) return true;
        const std::string_view method = tail_of(chain);
        return !library.objects.all.empty() && contains(chain, "().") &&
               (has(counted_libraries().model_methods, method) || has(library.object_methods, method)) &&
               library.objects.fit_chain(before_last_part(chain));
    }

    /// A method that is known by one word alone counts unless its object is known to be something else.
    [[nodiscard]] bool is_its_method(const CountedLibrary& library, const std::string& method, const Call& call,
                                     const std::vector<Origin>& origins) const {
        const auto ends_so = [&](const std::string& chain) {
            return replace_all(chain, "()", "").ends_with("." + method);
        };
        const auto is_its = [&](const Origin& one) { return ends_so(one.chain) && library.holds(one.chain); };
        if (std::ranges::any_of(origins, is_its)) return true;
        if (contains(method, "."))
            return ends_so("." + call.callee.text()) || std::ranges::any_of(origins, ends_so, &Origin::chain);
        const auto is_other = [](const Origin& one) { return one.chain.empty() || has_plain_owner(one.chain); };
        return ends_so(call.callee) && !own_methods_.contains(method) &&
               (origins.empty() || !std::ranges::all_of(origins, is_other));
    }

    [[nodiscard]] const CountedLibrary* library_called(const Call& call, const std::vector<Origin>& origins) const {
        static const CountedLibrary own_service;
        bool may_be_method = tails_.contains(std::string(tail_of(call.callee)));
        for (const Origin& origin : origins) {
            if (origin.chain.empty() && stands_for_service(origin.function)) return &own_service;
            may_be_method |= tails_.contains(std::string(tail_of(origin.chain)));
        }
        for (const CountedLibrary& library : libraries_) {
            const auto is_chain = [&](const Origin& one) { return is_its_chain(library, one.chain); };
            const auto is_method = [&](const std::string& one) { return is_its_method(library, one, call, origins); };
            const auto is_excepted = [&](const Origin& one) { return library.except.fit(one.chain); };
            if ((std::ranges::any_of(origins, is_chain) ||
                 (may_be_method && std::ranges::any_of(library.methods, is_method))) &&
                (origins.empty() || !std::ranges::all_of(origins, is_excepted)))
                return &library;
        }
        return nullptr;
    }

    /// By an address in the function, in a constant that it names, or in a method that sets what it reads.
    [[nodiscard]] const CountedLibrary* library_addressed(const Outline& file, const Function& sender) const {
        std::vector<const Mentions*> sources{&sender.mentions};
        for (const Name& reference : sender.mentions.references) {
            const Symbol found = index_.resolve(file, replace_all(reference, "self.", ""));
            if (found.global != nullptr) sources.push_back(found.global);
            if (!reference.text().starts_with("self.")) continue;
            for (const Function* setter : file.methods_of(sender.owner)) {
                if (has(setter->changes, reference)) sources.push_back(&setter->mentions);
            }
        }
        for (const Mentions* source : sources) {
            for (const Mention& literal : source->literals) {
                if (literal.text() == nullptr) continue;
                const auto is_in_it = [&](const std::string& address) { return contains(*literal.text(), address); };
                for (const CountedLibrary& library : libraries_) {
                    if (std::ranges::any_of(library.addresses, is_in_it)) return &library;
                }
            }
        }
        return nullptr;
    }

    [[nodiscard]] const CountedLibrary* library_used(const std::vector<Origin>& origins) const {
        for (const CountedLibrary& library : libraries_) {
            const auto is_its = [&](const Origin& one) { return library.holds(one.chain); };
            if (library.is_presumed && std::ranges::any_of(origins, is_its)) return &library;
        }
        return nullptr;
    }

    const Index& index_;
    Origins& origins_;
    std::vector<CountedLibrary> libraries_;  // the catalogue's services first
    std::unordered_set<std::string> tails_;  // of their methods
    std::unordered_set<std::string_view> own_methods_;
};

}  // namespace

std::vector<ModelCall> find_model_calls(const Index& index, const Catalogue& catalogue, Origins& origins,
                                        const std::vector<Model>& models) {
    std::unordered_set<const Class*> classes;
    for (const Model& model : models) classes.insert(model.type.type);
    CallFinder finder(index, catalogue, origins);
    std::vector<ModelCall> found;
    for (const auto& [file, outline] : index.outlines()) finder.add_calls_of(outline, classes, found);
    return found;
}

bool is_model_library(const Catalogue& catalogue, const std::string& module) {
    const auto is_its = [&](const CountedLibrary& library) { return library.is_presumed && library.holds(module); };
    return std::ranges::any_of(counted_libraries().libraries, is_its) ||
           std::ranges::any_of(catalogue.services(), [&](const Service& service) {
               return service.named.empty() && is_its(as_library(service));
           });
}

}  // namespace mlassay
