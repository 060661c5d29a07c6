#include "scan/parsed_answers.h"

#include <set>

#include "base/text.h"

namespace mlassay {
namespace {

/// As an attribute of anything, or as a text.
bool reads_name(const Function& function, const std::string& name) {
    const auto has_it = [&](const std::string& reference) { return contains(reference + ".", "." + name + "."); };
    const auto is_it = [&](const Mention& literal) { return literal.text() != nullptr && *literal.text() == name; };
    return std::ranges::any_of(function.mentions.references, has_it) ||
           std::ranges::any_of(function.mentions.literals, is_it);
}

/// With the attribute or key that tells it.
std::optional<std::pair<std::string, ParsedAnswer>> as_answer_of(const Service& service, const ServiceCall& call,
                                                                 const Function& function,
                                                                 const std::string& parameter) {
    const Json& table = call.settings.at("parsed");
    for (const Json& sign : table.at("signs")) {
        const std::string field = sign.at(0);
        const auto is_key = [&](const Use& use) { return use.how == Use::How::keyed && use.what.text() == field; };
        const std::string dotted = (parameter + ".").append(field);
        const auto is_attribute = [&](const std::string& one) { return is_within(one, dotted); };
        const bool is_plain =
            member(table, "as_json") == true && std::ranges::any_of(function.uses_of(parameter), is_key);
        const bool is_object = (table.contains("method") || member(table, "as_json") != true) &&
                               std::ranges::any_of(function.mentions.references, is_attribute);
        if ((!is_plain && !is_object) || !reads_name(function, sign.at(1))) continue;
        Json request = table.at("request");
        for (const auto& [name, more] : member(table, "request_for").items()) {
            if (reads_name(function, name)) request.update(more);
        }
        return std::pair(field,
                         ParsedAnswer{call.name, std::move(request), is_plain, text_member(call.settings, "adapter"),
                                      text_member(service.settings, "client"), text_member(table, "method")});
    }
    return std::nullopt;
}

/// Whether it calls a method of something that it is handed, or that its object holds.
bool asks_given_object(const Function& function) {
    return std::ranges::any_of(function.mentions.references, [&](const std::string& reference) {
        const std::string holder = first_part(reference);
        return holder == "self" ? contains(after_first_part(reference), ".")
                                : std::ranges::any_of(function.uses_of(holder), [&](const Use& use) {
                                      return use.how == Use::How::method &&
                                             std::ranges::count(function.parameters, holder, &Parameter::name) > 0;
                                  });
    });
}

std::set<std::string> local_names_of(const Function& function) {
    std::set<std::string> names;
    for (const std::string& reference : function.mentions.references) {
        const std::string name = first_part(reference);
        if (name != "self" && std::ranges::count(function.parameters, name, &Parameter::name) == 0) names.insert(name);
    }
    return names;
}

}  // namespace

std::map<std::string, ParsedAnswer> parsed_answers(const Catalogue& catalogue, const Function& function) {
    std::map<std::string, ParsedAnswer> parsed;
    for (const Service& service : catalogue.services()) {
        for (const ServiceCall& call : service.calls) {
            if (!call.settings.contains("parsed")) continue;
            for (const Parameter& parameter : function.parameters) {
                if (auto answer = as_answer_of(service, call, function, parameter.name))
                    parsed.try_emplace(parameter.name, std::move(answer->second));
            }
            const auto is_read = [&](const Json& sign) { return reads_name(function, sign.at(0)); };
            if (std::ranges::none_of(call.settings.at("parsed").at("signs"), is_read) || !asks_given_object(function))
                continue;
            for (const std::string& name : local_names_of(function)) {
                if (auto answer = as_answer_of(service, call, function, name); answer && !answer->second.is_plain)
                    parsed.try_emplace(name + "." + answer->first, std::move(answer->second));
            }
        }
    }
    // What JSON a reply holds is up to a prompt that is not to be seen.
    const auto parses_json = [](const std::string& name) {
        return contains_any(name, {"loads", "_json", "literal_eval"});
    };
    if (!parsed.empty() && std::ranges::any_of(function.mentions.references, parses_json)) return {};
    return parsed;
}

std::map<std::string, ParsedAnswer> results_of_handed_models(const Catalogue& catalogue, const Function& function) {
    std::map<std::string, ParsedAnswer> parsed = parsed_answers(catalogue, function);
    std::erase_if(parsed, [](const auto& one) { return !contains(one.first, ".") || one.second.adapter.empty(); });
    return parsed;
}

}  // namespace mlassay
