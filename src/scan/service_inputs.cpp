#include "scan/service_inputs.h"

#include <charconv>
#include <ranges>
#include <set>

#include "base/text.h"
#include "scan/service_objects.h"
#include "scan/service_reach.h"

namespace mlassay {
namespace {

using How = Use::How;
using Maybe = std::optional<Inference>;

Inference media(const Json& kind, const std::string& form) {
    return {{{"kind", kind}, {"form", form}}, Field::Source::media};
}
Inference texts() { return {{{"kind", "texts"}}}; }
Inference counts() { return {{{"kind", "ints"}, {"min", 0}, {"max", 10}}}; }
Inference shares() { return {{{"kind", "floats"}, {"min", 0}, {"max", 1}}}; }
Inference truths() { return {{{"kind", "bools"}}}; }

Json message_from(const std::string& role) {
    return {{"kind", "mapping"}, {"arguments", {{"role", role}, {"content", "What is the " + role + "'s turn?"}}}};
}

/// Every service takes these, but for a system message among the others.
Inference conversations() {
    Json all = Json::array();
    for (const char* roles : {"user", "system user", "user assistant user", "system user assistant user"}) {
        Json messages = Json::array();
        for (const std::string& role : split_words(roles)) messages.push_back(message_from(role));
        all.push_back({{"kind", "tuples"}, {"members", std::move(messages)}, {"is_list", true}});
    }
    return {{{"kind", "anys"}, {"members", std::move(all)}}, Field::Source::media};
}

Maybe list_of(const Maybe& element) {
    if (!element) return std::nullopt;
    return Inference{{{"kind", "lists"}, {"element", element->constraint}, {"min_len", 1}, {"max_len", 3}},
                     element->source};
}

bool is_media(const Maybe& inference) { return inference && inference->source == Field::Source::media; }
bool has_form(const Maybe& inference, const std::string& form) {
    return inference && member(inference->constraint, "form") == form;
}
bool is_prose(const Maybe& inference) { return inference && inference->constraint.contains("prose"); }
bool is_sent(const Maybe& inference) { return is_media(inference) || is_prose(inference); }
Maybe in_form(const Inference& inference, const std::string& form) {
    return media(inference.constraint.at("kind"), form);
}

/// What goes into `step` for `result` to come out.
Maybe before(const std::string& step, const Maybe& result) {
    if (!result) return std::nullopt;
    if (step == "listed") {
        if (is_prose(result)) return result;  // such a field takes one text or several
        if (!result->constraint.contains("element")) return std::nullopt;
        return Inference{result->constraint.at("element"), result->source};
    }
    if (step == "encode" && is_prose(result)) return result;
    if (step == "read" && is_prose(result)) return media("text_files", "file");
    if (step == "read_text" && is_prose(result)) return media("text_files", "pathlib");
    if (step == "read" && has_form(result, "bytes")) return in_form(*result, "file");
    if (step == "open" && has_form(result, "file")) return in_form(*result, "path");
    if (step == "buffer" && (has_form(result, "file") || has_form(result, "path"))) return in_form(*result, "bytes");
    if (step == "path" && has_form(result, "pathlib")) return in_form(*result, "path");
    if (step == "read_bytes" && has_form(result, "bytes")) return in_form(*result, "pathlib");
    if (step == "open_method" && has_form(result, "file")) return in_form(*result, "pathlib");
    return step == "path" ? result : std::nullopt;
}

Maybe from_hint(const std::string& hint) {
    const std::size_t bracket = hint.find('[');
    if (bracket != std::string::npos &&
        is_one_of(hint.substr(0, bracket), {"list", "List", "Sequence", "Iterable", "Collection"})) {
        return list_of(from_hint(hint.substr(bracket + 1, hint.size() - bracket - 2)));
    }
    if (hint == "str") return texts();
    if (hint == "int") return counts();
    if (hint == "float") return shares();
    return hint == "bool" ? Maybe(truths()) : std::nullopt;
}

/// What the catalogue says of a request's field or a client's parameter.
Maybe from_field(const Service& service, const std::string& field) {
    const Json& inputs = member(service.settings, "inputs");
    if (const Json& guess = member(member(inputs, "guesses"), field); !guess.is_null()) return Inference{guess};
    const Json& constraint = member(member(inputs, "fields"), field);
    return constraint.is_null() ? Maybe() : Inference{constraint, Field::Source::media};
}

Maybe client(const Service& service, bool is_async) {
    const Json& name = member(service.settings, is_async ? "async_client" : "client");
    if (name.is_null()) return std::nullopt;
    return Inference{{{"kind", "instance"}, {"class", name}, {"arguments", Json::object()}}, Field::Source::media};
}

/// Whether the method is the client's own. `create` is not: it belongs to `client.messages`.
bool has_own_method(const Service& service, const std::string& method) {
    return service.is_googles || std::ranges::find(service.calls, method, &ServiceCall::method) != service.calls.end();
}

bool ends_in_alias(const Service& service, const std::string& callee) {
    const auto ends_it = [&](const std::string& alias) {
        return contains(alias, ".") && callee.ends_with("." + alias);
    };
    return std::ranges::any_of(service.calls,
                               [&](const ServiceCall& call) { return std::ranges::any_of(call.aliases, ends_it); });
}

/// The field that an argument of a client's method fills.
std::string field_of_argument(const Service& service, const std::string& method, const std::string& slot) {
    const Json& arguments = member(member(service.settings, "inputs"), "arguments");
    return member_or(member(arguments, arguments.contains(method) ? method : "*"), slot, slot);
}

/// Far enough to be on either side of the numbers that the variable is compared with.
Inference counts_around(const Function& function, const std::string& variable) {
    constexpr std::int64_t kLargest = 1'000'000;
    Inference found = counts();
    for (const Mention& literal : function.mentions.literals) {
        const auto* number = std::get_if<std::int64_t>(&literal.value);
        if (number != nullptr && literal.subject.text() == last_part(variable) && *number < kLargest &&
            *number >= found.constraint.at("max"))
            found.constraint["max"] = *number + 1;
    }
    return found;
}

Maybe from_comparison(const std::string& other) {
    if (is_one_of(other, {"score", "topicality", "confidence", "detection_confidence", "salience", "magnitude",
                          "stability", "float"}))
        return shares();
    return is_one_of(other, {"description", "text", "name", "transcript"}) ? Maybe(texts()) : std::nullopt;
}

/// Only if it reads nothing else from it, or else what it needs is not known.
bool is_read_as_message(const Function& function, const std::string& variable) {
    std::set<std::string> keys;
    for (const Use& use : function.uses_of(variable)) {
        if (use.how == How::keyed) keys.insert(use.what);
    }
    return keys == std::set<std::string>{"role", "content"};
}

/// Whether it reads an attribute that it doesn't call, which no text or number has.
bool is_read_as_object(const Function& function, const std::string& variable) {
    return std::ranges::any_of(function.mentions.references, [&](const std::string& reference) {
        const std::string attribute = first_part(after_first_part(reference));
        const auto calls_it = [&](const Use& use) { return use.how == How::method && use.what.text() == attribute; };
        return reference.starts_with(variable + ".") && std::ranges::none_of(function.uses_of(variable), calls_it);
    });
}

class Tracer {
public:
    Tracer(Directory& directory, const Catalogue& catalogue, const std::vector<std::string>& calls)
        : directory_(directory), index_(directory.index()), catalogue_(catalogue), services_(services_of(calls)) {}

    [[nodiscard]] Maybe of_hint(const Symbol& function, const Parameter& parameter) const {
        if (parameter.hint == "bytes") {
            const Maybe content = of_field(function, parameter.name, "content");
            return has_form(content, "bytes") ? content : std::nullopt;
        }
        // The services' own word for it.
        if (contains(parameter.name, "messages") && ascii_lower(parameter.hint).starts_with("list[dict"))
            return conversations();
        for (const Service* service : services_) {
            for (const bool is_async : {false, true}) {
                Maybe found = client(*service, is_async);
                if (found && last_part(text_member(found->constraint, "class")) == parameter.hint.text()) return found;
            }
            const Json& field = member(member(member(service->settings, "inputs"), "hints"), parameter.hint);
            if (field.is_string()) return from_field(*service, field);
        }
        return from_hint(parameter.hint);
    }

    /// By the literals, and the hinted parameters, that the project passes for it.
    [[nodiscard]] Maybe of_call_sites(const Symbol& function, const Parameter& parameter) const {
        for (const auto& [caller, use] : passings_for(function, parameter)) {
            if (Maybe found = from_hint(type_of(*caller.function, use->variable))) return found;
        }
        return std::nullopt;
    }

    /// A text that the project's calls give as a word, such as a provider's name, is mostly one of those words.
    [[nodiscard]] Maybe with_passed_words(Maybe found, const Symbol& function, const Parameter& parameter) const {
        if (!found || found->constraint != texts().constraint) return found;
        Json words = Json::array();
        for (const auto& [caller, use] : passings_for(function, parameter)) {
            if (!use->word.text().empty() && !has(words, use->word.text())) words.push_back(use->word.text());
        }
        if (words.empty()) return found;
        const Json passed{{"kind", "froms"}, {"elements", std::move(words)}};
        return Inference{{{"kind", "anys"}, {"members", Json::array({passed, found->constraint})}}};
    }

    Maybe of_variable(const Symbol& function, const std::string& name) {
        if (!seen_.emplace(function.function, name).second) return std::nullopt;
        Maybe best;
        const auto consider = [&](const Maybe& found) {
            const bool is_weak = !best || best->constraint == truths().constraint;
            if (found && !is_sent(best) && (is_weak || is_sent(found))) best = found;
        };
        const std::span<const Use> uses = function.function->uses_of(name);
        for (const Use& use : uses) {
            Maybe found = of_use(function, name, use);
            const std::vector<std::string> steps = split_words(use.via);
            for (const std::string& step : std::views::reverse(steps)) found = before(step, found);
            consider(found);
        }
        // Code that takes a text apart may expect more of it than the service does.
        const auto inspects = [](const Use& use) {
            return use.how == How::method || use.how == How::compared || use.how == How::searched;
        };
        if (is_prose(best) && std::ranges::any_of(uses, inspects)) best->source = Field::Source::guessed;
        if (name.starts_with("self.")) {
            for (const Function* sibling : function.outline->methods_of(function.function->owner))
                consider(of_variable({function.outline, sibling}, name));
        }
        return best;
    }

private:
    [[nodiscard]] std::vector<Directory::Passing> passings_for(const Symbol& function,
                                                               const Parameter& parameter) const {
        const Function& callee = *function.function;
        const std::string name = last_part(callee.is_constructor() ? callee.owner : callee.name);
        // Clients, routers and dictionaries have these too.
        if (!callee.owner.empty() && is_one_of(name, {"get", "post", "put", "patch", "delete"})) return {};
        std::vector<Directory::Passing> found = directory_.passings_to(name);
        std::erase_if(found, [&](const Directory::Passing& one) {
            return parameter_in(callee, one.use->slot) != parameter.name.text() ||
                   callee_of(one.caller, one.use->what).function != &callee;
        });
        return found;
    }

    /// An outline files the uses of literals under their type, as in `<str>`.
    static std::string type_of(const Function& function, const std::string& variable) {
        if (variable.starts_with('<')) return variable.substr(1, variable.size() - 2);
        const auto found = std::ranges::find(function.parameters, variable, &Parameter::name);
        return found == function.parameters.end() ? "" : found->hint.text();
    }

    static std::string parameter_in(const Function& callee, const std::string& slot) {
        std::size_t position = callee.parameters.size();
        std::from_chars(slot.data(), slot.data() + slot.size(), position);
        return position < callee.parameters.size() ? callee.parameters[position].name.text() : slot;
    }

    [[nodiscard]] std::vector<const Service*> services_of(const std::vector<std::string>& calls) const {
        std::vector<const Service*> services;
        for (const Service& service : catalogue_.services()) {
            if (std::ranges::any_of(calls, [&](const std::string& call) { return is_within(call, service.name); }))
                services.push_back(&service);
        }
        return services;
    }

    /// Every service has a `content`. The one that this very function calls is meant, or the one that the name
    /// suggests.
    [[nodiscard]] Maybe of_field(const Symbol& function, const std::string& variable, const std::string& field) const {
        const auto likelihood = [&](const Service* service) {
            const Json& words = member(member(service->settings, "inputs"), "names");
            const auto is_called = [&](const std::string& name) { return has_method(*service, last_part(name)); };
            const auto is_suggested = [&](const Json& word) { return contains(variable, word.get<std::string>()); };
            return std::tuple(from_field(*service, field).has_value(),
                              std::ranges::any_of(function.function->mentions.references, is_called),
                              std::any_of(words.begin(), words.end(), is_suggested));
        };
        return services_.empty() ? std::nullopt : from_field(*std::ranges::max(services_, {}, likelihood), field);
    }

    Maybe of_use(const Symbol& function, const std::string& variable, const Use& use) {
        if (use.how == How::passed) return of_argument(function, variable, use);
        if (use.how == How::iterated && is_read_as_message(*function.function, use.what)) return conversations();
        if (use.how == How::iterated) return list_of(of_variable(function, use.what));
        if (use.how == How::compared && use.what.text() == "int") return counts_around(*function.function, variable);
        if (use.how == How::compared) return from_comparison(use.what);
        if (use.how == How::searched && is_one_of(use.what, {"description", "name"})) return list_of(texts());
        if (use.how == How::bound) return counts();
        if (use.how == How::tested) return truths();
        if (use.how == How::method) {
            const Service* service = service_with(use.what);
            return service == nullptr || !has_own_method(*service, use.what) ? Maybe()
                                                                             : client(*service, use.slot == "awaited");
        }
        if (use.how != How::assigned) return std::nullopt;
        const bool is_request_field = contains(use.what, ".") && !is_one_of(before_last_part(use.what), {"self"});
        return is_request_field ? of_field(function, variable, last_part(use.what)) : of_variable(function, use.what);
    }

    Maybe of_argument(const Symbol& caller, const std::string& variable, const Use& use) {
        if (const Symbol callee = callee_of(caller, use.what); callee.function != nullptr)
            return of_variable(callee, parameter_in(*callee.function, use.slot));
        const std::string name = last_part(use.what);
        for (const Service* service : services_) {
            const Json& inputs = member(service->settings, "inputs");
            if (has_method(*service, name) || ends_in_alias(*service, use.what) ||
                member(inputs, "arguments").contains(name))
                return from_field(*service, field_of_argument(*service, name, use.slot));
            if (has(member(inputs, "types"), name)) return from_field(*service, use.slot);
            if (!service->made_by.empty() && is_made_object(index_, caller, use.what, *service))
                return from_field(*service, field_of_argument(*service, "*", use.slot));
        }
        if (name == "dict") return of_field(caller, variable, use.slot);
        if (use.slot != "0") return std::nullopt;
        if (is_one_of(name, {"imread", "load_img"}) || use.what.text().ends_with("Image.open"))
            return media("images", "path");
        const bool reads_sound = is_one_of(use.what, {"wave.open", "soundfile.read", "sf.read", "librosa.load"}) ||
                                 use.what.text().ends_with("wavfile.read") || contains(use.what, "AudioSegment.from_");
        return reads_sound ? Maybe(media("audio", "path")) : std::nullopt;
    }

    [[nodiscard]] Symbol callee_of(const Symbol& caller, const std::string& name) const {
        Symbol found = index_.resolve(*caller.outline, name);
        if (found.function != nullptr || (found.outline == nullptr && !found.rest.empty())) return found;
        if (found.type != nullptr) return index_.method(found, found.rest.empty() ? "__init__" : found.rest);
        if (const Class* owner = caller.outline->class_named(caller.function->owner);
            owner != nullptr && before_last_part(name) == "self") {
            return index_.method({caller.outline, nullptr, owner}, last_part(name));
        }
        // A method of an object of unknown type: any class that the caller can name may be the one.
        const bool may_be_own = contains(name, ".") && service_with(last_part(name)) == nullptr;
        return may_be_own ? directory_.method_named(last_part(name)) : Symbol{};
    }

    [[nodiscard]] const Service* service_with(const std::string& method) const {
        for (const Service* service : services_) {
            if (has_method(*service, method)) return service;
        }
        return nullptr;
    }

    Directory& directory_;
    const Index& index_;
    const Catalogue& catalogue_;
    std::vector<const Service*> services_;  // those that the target reaches
    std::set<std::pair<const Function*, std::string>> seen_;
};

}  // namespace

const std::vector<Directory::Passing>& Directory::passings_to(const std::string& name) {
    if (!passings_.empty()) return passings_[name];
    for (const auto& [file, outline] : index_.outlines()) {
        for (const Function& caller : outline.functions) {
            for (const Use& use : caller.uses) {
                // Only a literal, or a parameter with a hint, tells a type.
                const auto is_it = [&](const Parameter& one) {
                    return one.name == use.variable && !one.hint.text().empty();
                };
                if (use.how == How::passed && use.via.text().empty() &&
                    (use.variable.text().starts_with('<') || std::ranges::any_of(caller.parameters, is_it)))
                    passings_[last_part(use.what)].push_back({{&outline, &caller}, &use});
            }
        }
    }
    return passings_[name];
}

Symbol Directory::method_named(const std::string& name) {
    if (!methods_.empty()) return methods_[name];
    for (const auto& [file, outline] : index_.outlines()) {
        for (const Class& type : outline.classes) {
            for (const Function* method : outline.methods_of(type.name))
                methods_.try_emplace(method->name.substr(type.name.size() + 1), &outline,
                                     outline.function(method->name));
        }
    }
    return methods_[name];
}

namespace {

Maybe likeliest_input(Directory& directory, const Catalogue& catalogue, const Symbol& function,
                      const Parameter& parameter, const std::vector<std::string>& calls) {
    if (is_one_of(parameter.hint, {"UploadFile", "Request", "HttpRequest"}))
        return std::nullopt;  // the runner's to build
    Tracer tracer(directory, catalogue, calls);
    Maybe used = tracer.of_variable(function, parameter.name);
    if (parameter.hint == "Path" && has_form(used, "path")) return in_form(*used, "pathlib");
    if (is_sent(used)) return used;
    if (Maybe hinted = tracer.of_hint(function, parameter))
        return tracer.with_passed_words(hinted, function, parameter);
    if (used && used->constraint != truths().constraint) return used;
    return parameter.required ? tracer.with_passed_words(tracer.of_call_sites(function, parameter), function, parameter)
                              : std::nullopt;
}

}  // namespace

std::optional<Inference> infer_service_input(Directory& directory, const Catalogue& catalogue, const Symbol& function,
                                             const Parameter& parameter, const std::vector<std::string>& calls) {
    // The runner builds the project's own class, also where it has a method like a client's.
    if (!parameter.hint.text().empty() && directory.index().resolve(*function.outline, parameter.hint).type != nullptr)
        return std::nullopt;
    Maybe found = likeliest_input(directory, catalogue, function, parameter, calls);
    const bool is_text = found && (is_prose(found) || found->constraint == texts().constraint);
    const bool is_object = parameter.hint != "str" && is_read_as_object(*function.function, parameter.name);
    // A stub becomes the address of a server that answers, and a drawn text is no address at all.
    const bool is_address = !is_sent(found) && contains_any(parameter.name, {"url", "endpoint", "api_base"});
    return is_text && (is_object || is_address) ? Maybe() : found;
}

}  // namespace mlassay
