#include "services/chat/insistence.h"

#include <algorithm>
#include <map>
#include <set>

#include "services/chat/awkward_replies.h"

namespace mlassay {

bool may_call_tools(const ServiceCall& call) {
    return call.is_language_model() && call.settings.at("facts").at(0).contains("tools");
}

Value insist(const ServiceCall& call, Value reply, const Insistence& insistence) {
    const Json& table = call.settings.at("reply");
    const std::map<std::string, Json> wanted{
        {table.at("field"), table.at(insistence.calls > 0 ? "called" : "finished")},
        {"uses_tools", insistence.calls > 0},
        {"quirk", insistence.has_empty_calls ? kEmptyCalls.name : kNoQuirk},
        {"refuses", false}};
    const std::vector<Field>& fields = call.answers->as<Record>()->fields;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        Value& value = reply.items[i];
        if (const auto* list = fields[i].domain->as<List>(); list != nullptr && insistence.calls > 0)
            value.items.resize(std::min(insistence.calls, list->max), Value(value.items.front()));
        const auto* choice = fields[i].domain->as<Choice>();
        if (choice == nullptr || !wanted.contains(fields[i].name)) continue;
        const auto is_wanted = [&](const auto& option) { return option.recipe == wanted.at(fields[i].name); };
        const auto option = std::ranges::find_if(choice->options, is_wanted);
        value =
            indexed(option == choice->options.end() ? 0 : static_cast<std::size_t>(option - choice->options.begin()));
    }
    return reply;
}

std::vector<AwkwardReply> awkward_forms_of(const ServiceCall& call, const Value& reply) {
    std::vector<AwkwardReply> forms;
    const std::vector<Field>& fields = call.answers->as<Record>()->fields;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const bool is_quirk = fields[i].name == "quirk";
        const auto* choice = fields[i].domain->as<Choice>();
        if (choice == nullptr || (!is_quirk && call.settings.at("reply").at("field") != fields[i].name)) continue;
        std::set<Json> seen{choice->options[reply.items[i].index()].recipe};
        for (std::size_t at = 0; at < choice->options.size(); ++at) {
            const Json& option = choice->options[at].recipe;
            if (!seen.insert(option).second) continue;
            forms.push_back({reply, is_quirk ? quirk_named(option) : nullptr});
            forms.back().reply.items[i] = indexed(at);
        }
    }
    return forms;
}

}  // namespace mlassay
