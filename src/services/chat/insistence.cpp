#include "services/chat/insistence.h"

#include <algorithm>
#include <map>
#include <set>

#include "services/chat/awkward_replies.h"

namespace mlassay {
namespace {

/// `ending` is the key of the catalogue's word for it.
Value ending_as(const ServiceCall& call, Value reply, const std::string& ending, std::string_view quirk) {
    const Json& table = call.settings.at("reply");
    const std::map<std::string, Json> wanted{{table.at("field"), table.at(ending)},
                                             {"uses_tools", ending == "called"},
                                             {"quirk", quirk},
                                             {"refuses", false}};
    const std::vector<Field>& fields = call.answers->as<Record>()->fields;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const auto* choice = fields[i].domain->as<Choice>();
        if (choice == nullptr || !wanted.contains(fields[i].name)) continue;
        const auto is_wanted = [&](const auto& option) { return option.recipe == wanted.at(fields[i].name); };
        const auto option = std::ranges::find_if(choice->options, is_wanted);
        reply.items[i] =
            indexed(option == choice->options.end() ? 0 : static_cast<std::size_t>(option - choice->options.begin()));
    }
    return reply;
}

}  // namespace

bool may_call_tools(const ServiceCall& call) {
    return call.is_language_model() && call.settings.at("facts").at(0).contains("tools");
}

Value insist(const ServiceCall& call, Value reply, const Insistence& insistence) {
    const std::vector<Field>& fields = call.answers->as<Record>()->fields;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        std::vector<Value>& items = reply.items[i].items;
        if (const auto* list = fields[i].domain->as<List>(); list != nullptr && insistence.calls > 0)
            items.resize(std::min(insistence.calls, list->max), Value(items.front()));
    }
    return ending_as(call, std::move(reply), insistence.calls > 0 ? "called" : "finished",
                     insistence.has_empty_calls ? kEmptyCalls.name : kNoQuirk);
}

Value with_ending_of_quirk(const ServiceCall& call, Value reply) {
    const std::vector<Field>& fields = call.answers->as<Record>()->fields;
    const auto field = std::ranges::find(fields, "quirk", &Field::name);
    if (field == fields.end()) return reply;
    const Value& drawn = reply.items[static_cast<std::size_t>(field - fields.begin())];
    const Quirk* quirk = quirk_named(field->domain->as<Choice>()->options[drawn.index()].recipe);
    return quirk == nullptr ? reply : ending_as(call, std::move(reply), std::string(quirk->ending), quirk->name);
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
