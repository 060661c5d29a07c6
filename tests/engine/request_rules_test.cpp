#include "services/chat/request_rules.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "base/text.h"

namespace mlassay {
namespace {

struct RequestRow {
    Objection (*check)(const Json&);
    std::string request;  // `@U`, `@C1` and `@R1` stand for a user's message, a call and its result
    std::string rule;
    std::string address = "https://api.openai.com/v1/chat/completions";
};

Json request_of(const RequestRow& row) {
    const bool is_anthropic = row.check == check_anthropic_messages;
    std::string text = replace_all(row.request, "@U", R"({"role": "user", "content": "Hello"})");
    for (const std::string id : {"1", "2"}) {
        const std::string call =
            is_anthropic
                ? R"("content": [{"type": "tool_use", "id": "#", "name": "f", "input": {}}])"
                : R"("tool_calls": [{"id": "#", "type": "function", "function": {"name": "f", "arguments": "{}"}}])";
        const std::string result = is_anthropic
                                       ? R"({"role": "user", "content": [{"type": "tool_result", "tool_use_id": "#"}]})"
                                       : R"({"role": "tool", "tool_call_id": "#", "content": ""})";
        text = replace_all(text, fmt::format("@C{}", id),
                           replace_all(fmt::format(R"({{"role": "assistant", {}}})", call), "#", id));
        text = replace_all(text, fmt::format("@R{}", id), replace_all(result, "#", id));
    }
    Json request = Json::parse(text);
    if (is_anthropic) request.emplace("max_tokens", 2000);
    request["http"]["url"] = row.address;
    return request;
}

TEST(RequestRules, EachIsBrokenOnlyByItsOwnFault) {
    const std::string other = "http://localhost:8000/v1/chat/completions";
    const std::vector<RequestRow> rows{
        {check_openai_chat, R"({"messages": [@U, @C1, @R1, @C2, @R2, @U]})", ""},
        {check_openai_chat, R"({"messages": [@R1, @U]})", "result without call"},
        {check_openai_chat, R"({"messages": [@U, @C1, @R1, @U, @R1]})", "result without call"},
        {check_openai_chat, R"({"messages": [@U, @C1, @R2]})", "result without call", other},
        {check_openai_chat, R"({"messages": [@U, @C1, @U]})", "call without result"},
        {check_openai_chat, R"({"messages": [@U, @C1]})", "call without result"},
        {check_openai_chat, R"({"messages": [@U, {"role": "assistant", "content": null}, @U]})", "null content"},
        {check_openai_chat, R"({"messages": [{"role": "bot", "content": ""}]})", "role"},
        {check_openai_chat, R"({"messages": [{"role": "bot", "content": ""}]})", "", other},
        {check_openai_chat, R"({"messages": [@U], "temperature": 2})", ""},
        {check_openai_chat, R"({"messages": [@U], "temperature": 7})", "temperature"},
        {check_openai_chat, R"({"messages": [@U], "tool_choice": "auto"})", "choice without tools"},
        {check_openai_chat, R"({"messages": [@U], "model": "o3", "max_tokens": 9})", "max_tokens"},
        {check_openai_chat, R"({"messages": [@U], "model": "gpt-4o", "max_tokens": 9})", ""},
        {check_openai_chat, R"({"messages": [@U], "response_format": {"type": "json_object"}})", "json mode"},
        {check_openai_chat, R"({"tools": [{"function": {"strict": true, "parameters": {"properties": {"a": {}}}}}]})",
         "strict schema"},
        {check_openai_chat,
         R"({"messages": [@U], "tools": [{"type": "function", "function": {"name": "f", "parameters": {}}}]})", ""},
        {check_openai_chat, R"({"messages": [@U], "tools": [{"type": "function", "name": "f"}]})",
         "no tools[].function"},
        {check_openai_chat, R"({"messages": [@U], "tools": [{"type": "of_next_year"}], "new_option": 1})", ""},
        {check_openai_chat, R"({"messages": [{"role": "user", "content": {"a": 1}}]})", "kind of messages[].content"},
        {check_openai_chat, R"({"messages": [{"role": "user", "content": {"a": 1}}]})", "", other},
        {check_openai_chat, R"({"messages": [@U], "temperature": "0.7"})", "kind of temperature"},
        {check_openai_responses, R"({"input": [{"role": "user", "content": 5}]})", "kind of input[].content"},
        {check_openai_responses, R"({"input": [@U], "tools": [{"type": "function", "name": "f"}]})", ""},
        {check_anthropic_messages, R"({"messages": [@U], "tools": [{"name": "f", "parameters": {}}]})",
         "no tools[].input_schema"},
        {check_openai_responses, R"({"input": [{"type": "function_call_output", "call_id": "a"}]})",
         "result without call"},
        {check_openai_responses,
         R"({"input": [{"type": "function_call_output", "call_id": "a"}], "previous_response_id": "r"})", ""},
        {check_anthropic_messages, R"({"messages": [@U, @C1, @R1, @U]})", ""},
        {check_anthropic_messages, R"({"messages": [@U, @C1, @C2, @R1, @R2]})", ""},
        {check_anthropic_messages, R"({"messages": [@U, @R1]})", "result without call"},
        {check_anthropic_messages, R"({"messages": [@U, @C1, @U]})", "call without result"},
        {check_anthropic_messages, R"({"messages": [@U], "tool_choice": "auto"})", "kind of tool_choice"},
        {check_anthropic_messages, R"({"messages": [@U], "thinking": {"budget_tokens": 500}})", "budget"},
        {check_bedrock_converse, R"({"messages": [{"content": [{"toolResult": {"toolUseId": "a"}}]}]})",
         "result without call"},
    };
    for (const RequestRow& row : rows)
        EXPECT_EQ(row.check(request_of(row)).value_or(BrokenRule{}).name, row.rule) << row.request;
}

}  // namespace
}  // namespace mlassay
