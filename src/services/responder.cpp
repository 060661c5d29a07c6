#include "services/responder.h"

#include "services/assemble.h"

namespace mlassay {
namespace {

// A loop that sends ever new pictures would otherwise grow its case without end.
constexpr std::size_t kMostAnswers = 100;

}  // namespace

Responder::Responder(const Catalogue& catalogue, const Case& planned, AnswerSource source)
    : catalogue_(catalogue),
      unused_(planned.inputs.begin() + 1, planned.inputs.end()),
      source_(std::move(source)),
      used_{{planned.arguments()}, planned.seed} {}

Json Responder::respond(const Json& question) {
    const std::vector<Service>& services = catalogue_.services();
    const auto service = std::ranges::find_if(
        services, [&](const Service& one) { return one.rpc.at("method") == member(question, "rpc"); });
    if (service == services.end()) return {{"unknown", member(question, "rpc")}};
    const auto field = [&](const Json& message, const std::string& role) -> const Json& {
        return member(message, service->rpc.at(role));
    };

    Json responses = Json::array();
    for (const Json& request : field(member(question, "request"), "requests")) {
        Json response = Json::object();
        for (const Json& feature : field(request, "features")) {
            const Json& selector = field(feature, "selector");
            const auto call =
                std::ranges::find_if(service->calls, [&](const ServiceCall& one) { return selector == one.feature; });
            if (call == service->calls.end()) return {{"unknown", service->name + "'s " + to_text(selector)}};
            const Json& limit = field(feature, "limit");
            response.update(answer_feature(*service, *call, field(request, "input"),
                                           limit.is_number_unsigned() ? limit.get<std::size_t>() : 0));
        }
        responses.push_back(std::move(response));
    }
    return {{"answer", {{service->rpc.at("responses"), std::move(responses)}}}};
}

Json Responder::answer_feature(const Service& service, const ServiceCall& call, const Json& input, std::size_t limit) {
    const std::string key = call.name + to_text(input);
    if (positions_.contains(key)) return assemble_answer(service, call, used_.inputs[positions_.at(key)].value, limit);
    if (answers_.size() == kMostAnswers) return assemble_answer(service, call, simplest(*call.answers), limit);
    positions_[key] = used_.inputs.size();
    const auto planned = std::ranges::find(unused_, call.name, &Input::call);
    used_.inputs.push_back(
        {call.name, call.answers, planned == unused_.end() ? source_(*call.answers) : planned->value});
    if (planned != unused_.end()) unused_.erase(planned);
    answers_.push_back({call.name, assemble_answer(service, call, used_.inputs.back().value, limit)});
    return answers_.back().answer;
}

}  // namespace mlassay
