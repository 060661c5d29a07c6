#include "services/responder.h"

#include <gmock/gmock.h>

#include "base/text.h"
#include "search/draw.h"
#include "services/chat/prompt.h"

namespace mlassay {
namespace {

const Catalogue& catalogue() {
    static const Catalogue known({});
    return known;
}

/// One request that suits every method, and asks for all that it can.
Json question_for(const Service& service, const Json& rpc) {
    Json request = Json::parse(R"({
        "document": {"content": "Ada paid $25 for 3 tickets at 10 Market Street in 2019. It was a fine show, she said."},
        "config": {"maxAlternatives": 2, "enableWordTimeOffsets": true},
        "streamingConfig": {"interimResults": true}})");
    if (member(service.settings, "protobuf") != true) {
        const Json text = request.at("document").at("content");
        request.update({{"Text", text}, {"Attributes", {"ALL"}}, {"labels", {"a", "b", "c"}}, {"count", 2}});
        request["TextList"].push_back(text);
        request["analysisInput"]["documents"].push_back({{"id", "0"}, {"text", text}});
        request["http"]["query"]["features"] = {"caption", "tags", "objects", "read"};
    }
    for (const Json& pair : member(rpc, "switches")) request[Json::json_pointer(pair.at(0).get<std::string>())] = true;
    if (rpc.contains("batch")) {
        for (const ServiceCall& call : service.calls) request["features"].push_back({{"type", call.feature}});
        request = {{"requests", Json::array({request})}};
    }
    return {{"rpc", rpc.at("method")}, {"request", request}, {"site", {{"file", "m.py"}, {"line", 7}}}};
}

void expect_passed_through(const Json& answer, const Json& origin, const Case& used) {
    const std::vector<std::size_t> path = origin.at("path");
    const Domain* domain = used.inputs.at(path[0]).domain.get();
    const Value* value = &used.inputs[path[0]].value;
    for (std::size_t i = 1; i < path.size(); ++i) {
        domain = &item_domain(*domain, *value, path[i]);
        value = &value->items.at(path[i]);
    }
    const Json::json_pointer pointer(origin.at("pointer").get<std::string>());
    const Json given = answer.contains(pointer) ? answer.at(pointer) : Json::array();
    if (domain->as<List>() != nullptr) {
        EXPECT_EQ(given.size(), value->items.size()) << origin;
    } else if (origin.contains("adjusted")) {
        EXPECT_TRUE(given >= 0 && given <= 1) << origin;
    } else if (origin.contains("word")) {
        EXPECT_EQ(given, split_words(value->text()).at(origin.at("word"))) << origin;
    } else if (origin.contains("embedded")) {
        EXPECT_THAT(given.get<std::string>(), testing::HasSubstr(value->text())) << origin;
    } else if (domain->as<Texts>() != nullptr) {
        EXPECT_EQ(split_words(given.get<std::string>()), split_words(value->text())) << origin;
    } else {
        const auto* choice = domain->as<Choice>();
        const Json drawn = choice != nullptr ? choice->options[value->index()].recipe
                                             : std::visit([](const auto& atom) { return Json(atom); }, value->atom);
        EXPECT_TRUE(given.is_number() ? given.get<float>() == drawn.get<float>() : given == drawn) << origin;
    }
}

TEST(Responder, EveryOriginLeadsToTheValueThatWasDrawn) {
    Drawer drawer({}, 1);
    for (const Service& service : catalogue().services()) {
        for (const Json& rpc : service.settings.at("rpcs")) {
            std::size_t origins = 0;
            for (int round = 0; round < 30; ++round) {
                Responder responder(catalogue(), {{{}}},
                                    [&](const Domain& answers) { return drawer.draw(answers, Style::mixed); });
                const Json reply = responder.respond(question_for(service, rpc));
                for (const Json& origin : reply.at("origins"))
                    expect_passed_through(reply.at("answer"), origin, responder.used());
                origins += reply.at("origins").size();
            }
            EXPECT_GT(origins, 0U) << rpc.at("method");
        }
    }
}

TEST(Responder, ListsRepeatedCallsAndAnswersThemAlike) {
    const auto vision = std::ranges::find(catalogue().services(), "google.vision", &Service::name);
    const Json question = question_for(*vision, vision->settings.at("rpcs").at(0));
    Drawer drawer({}, 1);
    Responder responder(catalogue(), {{{}}}, [&](const Domain& answers) { return drawer.draw(answers, Style::mixed); });
    const Json first = responder.respond(question);
    EXPECT_EQ(responder.respond(question), first);

    const std::size_t features = vision->calls.size();
    const std::vector<CallMade>& calls = responder.calls();
    ASSERT_EQ(calls.size(), 2 * features);
    EXPECT_EQ(responder.answers().size(), features);
    EXPECT_EQ(calls[0].request_number, calls[features - 1].request_number);
    EXPECT_NE(calls[0].request_number, calls[features].request_number);
    EXPECT_EQ(calls[0].input_key, calls.back().input_key);
    EXPECT_EQ(calls[0].site.text(), "m.py:7");
}

TEST(Responder, AnAnswerToASchemaIsFiledUnderAQuestionThatRestoresItsDomain) {
    const Json question = Json::parse(R"({"rpc": "openai.chat_completions", "request": {"response_format": {
        "type": "json_schema", "json_schema": {"strict": true, "schema": {"type": "object", "required": ["team"],
            "properties": {"team": {"enum": ["billing", "other"]}}}}}}})");
    Responder responder(catalogue(), {{{}}}, simplest);
    EXPECT_EQ(responder.respond(question).at("/answer/choices/0/message/content"_json_pointer),
              R"({"team":"billing"})");

    const Input& kept = responder.used().inputs.at(1);
    const Catalogue later({});
    const ServiceCall* call = later.call_named(kept.call);
    ASSERT_NE(call, nullptr);
    EXPECT_TRUE(contains(*call->answers, kept.value));
    EXPECT_EQ(call->settings.at("values").at("team"), Json::array({"billing", "other"}));
}

TEST(Prompt, AnExampleOrNamedKeysGiveASchema) {
    const auto type_at = [](const std::string& prompt, const std::string& pointer) {
        return member_at(schema_in_prompt(prompt), pointer + "/type");
    };
    const std::string example = R"(Reply in JSON: {"score": <0-10>, "why": "a, b", tags: [{"known": true}]})";
    EXPECT_EQ(type_at(example, "/properties/score"), "number");
    EXPECT_EQ(type_at(example, "/properties/why"), "string");
    EXPECT_EQ(type_at(example, "/properties/tags/items/properties/known"), "boolean");
    EXPECT_EQ(type_at("Give JSON with the keys 'city' and 'days' (an integer).", "/properties/days"), "integer");
    EXPECT_EQ(type_at("Give JSON with the key 'rating'. The rating is a word.", "/properties/rating"), "string");
    EXPECT_EQ(type_at("Give JSON with 'city'.\nIf the city is not in the list say so.", "/properties/city"), "string");
    EXPECT_EQ(type_at(R"(Give JSON like {"id": 1, "share": 0.5})", "/properties/id"), "integer");
    EXPECT_EQ(type_at(R"(Give JSON like {"id": 1, "share": 0.5})", "/properties/share"), "number");
    EXPECT_EQ(type_at("Return JSON with name and age.", "/properties/age"), "number");
    EXPECT_EQ(type_at(R"(Give a list of JSON objects like {"url": "..."})", "/items/properties/url"), "string");
    EXPECT_EQ(type_at(R"(Put a JSON list of tags into {"tags": []})", "/properties/tags"), "array");
    EXPECT_TRUE(schema_in_prompt("Write {a poem}.").is_null());
}

TEST(Prompt, ChoicesGiveVerdicts) {
    EXPECT_THAT(verdicts_in_prompt("Say 'spam', 'ham' or 'unsure'."), testing::ElementsAre("spam", "ham", "unsure"));
}

}  // namespace
}  // namespace mlassay
