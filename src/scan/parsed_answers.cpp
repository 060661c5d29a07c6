#include "scan/parsed_answers.h"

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

std::optional<ParsedAnswer> as_answer_of(const Service& service, const ServiceCall& call, const Function& function,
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
        return ParsedAnswer{call.name,
                            std::move(request),
                            is_plain,
                            text_member(call.settings, "adapter"),
                            text_member(service.settings, "client"),
                            text_member(table, "method")};
    }
    return std::nullopt;
}

}  // namespace

std::map<std::string, ParsedAnswer> parsed_answers(const Catalogue& catalogue, const Function& function) {
    std::map<std::string, ParsedAnswer> parsed;
    for (const Service& service : catalogue.services()) {
        for (const ServiceCall& call : service.calls) {
            if (!call.settings.contains("parsed")) continue;
            for (const Parameter& parameter : function.parameters) {
                if (std::optional<ParsedAnswer> answer = as_answer_of(service, call, function, parameter.name))
                    parsed.try_emplace(parameter.name, std::move(*answer));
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

}  // namespace mlassay
