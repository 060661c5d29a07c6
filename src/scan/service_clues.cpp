#include "scan/service_clues.h"

#include "base/text.h"
#include "scan/service_objects.h"

namespace mlassay {
namespace {

using Clue = CallRecogniser::Clue;
using Clues = CallRecogniser::Clues;

/// The attributes that some code reads from things outside the project, and its texts.
/// It knows only those that `CallRecogniser` has taken for clues, so a new question needs its words there.
class Names {
public:
    explicit Names(const Clues& clues) {
        for (const Clue* clue : clues) {
            if (clue->kind == Clue::Kind::text) texts_.insert(clue->text);
            if (clue->kind == Clue::Kind::library_name) library_names_.insert(clue->text);
            if (clue->kind != Clue::Kind::reference) continue;
            attributes_.insert(last_part(clue->text));
            references_.insert(clue->text);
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
    std::set<std::string> attributes_;
    std::set<std::string> references_;
    std::set<std::string> library_names_;
    std::set<std::string> texts_;
};

/// The name of a method in a REST address or the discovery client: `analyzeSentiment`, `longrunningrecognize`.
std::string squeezed(const std::string& method) { return ascii_lower(replace_all(method, "_", "")); }

/// For a call that is reached over HTTP, or through a library's function.
bool is_named(const ServiceCall& call, const Names& names) {
    if (std::ranges::any_of(call.aliases, [&](const std::string& alias) { return names.has_ending(alias); }))
        return true;
    if (const std::string& function = call.function; !function.empty()) {
        const bool is_method = std::isupper(static_cast<unsigned char>(last_part(before_last_part(function))[0])) != 0;
        return names.has_library_name(function) || (is_method && names.has_attribute(last_part(function)));
    }
    return names.has_text_with(address_part(call)) || (call.aliases.empty() && names.has_attribute(call.method));
}

bool names_one_of(const std::vector<std::string>& tasks, const Names& names) {
    return std::ranges::any_of(tasks, [&](const std::string& task) { return names.has_feature(task); });
}

std::vector<std::string> other_tasks_of(const Service& service) {
    return member_or(service.settings, "other_tasks", std::vector<std::string>{});
}

/// The calls of an object that is made for a task, as a pipeline is. Where no task is named, it may be any.
void add_tasks(const Service& service, const Names& names, bool names_any_task, std::vector<std::string>& calls) {
    if (!names.has_library_name(service.made_by)) return;
    for (const ServiceCall& call : service.calls) {
        if (!names_any_task || names_one_of(call.tasks, names)) calls.push_back(call.name);
    }
}

bool names_a_task(const Service& service, const Names& names) {
    return names_one_of(other_tasks_of(service), names) ||
           std::ranges::any_of(service.calls, [&](const ServiceCall& call) { return names_one_of(call.tasks, names); });
}

std::vector<std::string> calls_named(const std::vector<const Service*>& services, const Names& names,
                                     const Names& with_makers) {
    std::vector<std::string> calls;
    for (const Service* service : services) {
        if (service->name == kProjectService) continue;
        if (!service->made_by.empty()) {
            const auto names_task = [&](const Service* one) { return names_a_task(*one, with_makers); };
            add_tasks(*service, with_makers, std::ranges::any_of(services, names_task), calls);
            continue;
        }
        if (!service->is_googles) {
            for (const ServiceCall& call : service->calls) {
                if (is_named(call, names) && !has(calls, call.name)) calls.push_back(call.name);
            }
            continue;
        }
        const auto names_one = [&](const std::vector<std::string>& methods) {
            return std::ranges::any_of(methods, [&](const std::string& method) { return names.has_attribute(method); });
        };
        const auto is_selected = [&](const ServiceCall& call) { return names.has_feature(call.feature); };
        const bool may_ask_anything =
            names_one(service->general_methods) && std::ranges::none_of(service->calls, is_selected);
        for (const ServiceCall& call : service->calls) {
            if (may_ask_anything || is_selected(call) || names.has_attribute(call.method) || names_one(call.aliases) ||
                names.has_rest_method(squeezed(call.method)))
                calls.push_back(call.name);
        }
    }
    return calls;
}

void append(Clues& clues, const Clues& more) {
    if (!more.empty()) clues.insert(clues.end(), more.begin(), more.end());
}

Clues distinct(Clues clues) {
    std::ranges::sort(clues);
    clues.erase(std::unique(clues.begin(), clues.end()), clues.end());
    return clues;
}

}  // namespace

std::string address_part(const ServiceCall& call) {
    return std::ranges::max(split(call.path, '*'), {}, &std::string::size);
}

CallRecogniser::CallRecogniser(CallGraph& graph, std::vector<const Service*> services)
    : graph_(graph), services_(std::move(services)) {
    for (const Service* service : services_) {
        if (service->name == kProjectService) continue;
        if (!service->made_by.empty()) {
            has_makers_ = true;
            library_names_.insert(service->made_by);
        }
        words_.insert(service->general_methods.begin(), service->general_methods.end());
        for (const std::string& task : other_tasks_of(*service)) words_.insert(task);
        for (const ServiceCall& call : service->calls) add_words(call);
    }
}

void CallRecogniser::add_words(const ServiceCall& call) {
    words_.insert({call.method, call.feature});
    for (const std::string& alias : call.aliases) words_.insert({alias, last_part(alias)});
    words_.insert(call.tasks.begin(), call.tasks.end());
    if (!call.function.empty()) {
        library_names_.insert(call.function);
        words_.insert(last_part(call.function));
    }
    if (const std::string address = address_part(call); !address.empty()) addresses_.insert(address);
    if (call.is_googles) rest_methods_.insert(squeezed(call.method));
}

const Clue* CallRecogniser::clue(Clue::Kind kind, const std::string& text) {
    return &*clues_.insert({kind, text}).first;
}

CallRecogniser::Notes& CallRecogniser::notes_on(const Code& code) {
    if (code.number >= notes_.size()) notes_.resize(code.number + 1);
    return notes_[code.number];
}

void CallRecogniser::add_names(const Code& code, std::vector<const Code*>& seen, Clues& clues) {
    if (has(seen, &code)) return;
    seen.push_back(&code);
    for (const Code* global : code.globals) add_names(*global, seen, clues);
    for (const std::string& reference : code.mentions->references) {
        const std::string last = contains(reference, ".") ? last_part(reference) : "";
        const bool is_word = !last.empty() && (words_.contains(last) ||
                                               (!rest_methods_.empty() && rest_methods_.contains(ascii_lower(last))));
        if (!is_word && library_names_.empty()) continue;
        const Symbol found = graph_.index().resolve(*code.outline, reference);
        if (is_word && found.function == nullptr && before_last_part(reference) != "self")
            clues.push_back(clue(Clue::Kind::reference, reference));
        if (found.outline == nullptr && library_names_.contains(found.rest))
            clues.push_back(clue(Clue::Kind::library_name, found.rest));
    }
}

const Clues& CallRecogniser::names_in(const Code& function) {
    Notes& notes = notes_on(function);
    if (std::vector<const Code*> seen; !std::exchange(notes.has_names, true)) add_names(function, seen, notes.names);
    return notes.names;
}

const Clues& CallRecogniser::texts_in(const Code& code) {
    Notes& notes = notes_on(code);
    if (std::exchange(notes.has_texts, true)) return notes.texts;
    for (const Mention& literal : code.mentions->literals) {
        const std::string* text = literal.text();
        if (text == nullptr) continue;
        const auto is_in_it = [&](const std::string& part) { return contains(*text, part); };
        const auto ends_address = [&](const std::string& method) { return contains(ascii_lower(*text), ":" + method); };
        if (words_.contains(*text) || std::ranges::any_of(addresses_, is_in_it) ||
            (contains(*text, ":") && std::ranges::any_of(rest_methods_, ends_address)))
            notes.texts.push_back(clue(Clue::Kind::text, *text));
    }
    return notes.texts;
}

const Clues& CallRecogniser::clues_of_setters(const Code& function) {
    Notes& notes = notes_on(function);
    if (std::exchange(notes.has_setters, true)) return notes.of_setters;
    for (const Function* setter : setters_of_called_attributes(graph_.index(), function.symbol()))
        append(notes.of_setters, clues_in(graph_.reach_of({function.outline, setter})));
    return notes.of_setters;
}

Clues CallRecogniser::clues_in(const Reach& reach) {
    Clues clues;
    for (const Code* function : reach.functions) append(clues, names_in(*function));
    for (const Code* code : reach.with_literals) append(clues, texts_in(*code));
    return distinct(std::move(clues));
}

const std::vector<std::string>& CallRecogniser::calls_in(const Reach& reach) {
    const Clues clues = clues_in(reach);
    Clues with_makers;
    if (has_makers_) {
        with_makers = clues;
        for (const Code* function : reach.functions) append(with_makers, clues_of_setters(*function));
    }
    const auto [known, is_new] = calls_.try_emplace({clues, distinct(std::move(with_makers))});
    if (is_new) known->second = calls_named(services_, Names(clues), Names(known->first.second));
    return known->second;
}

}  // namespace mlassay
