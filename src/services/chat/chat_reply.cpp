#include "services/chat/chat_reply.h"

#include "base/advice.h"
#include "base/error.h"
#include "base/text.h"
#include "services/call/drawn.h"
#include "services/chat/awkward_replies.h"
#include "services/chat/json_schema.h"
#include "services/chat/prompt.h"

namespace mlassay {
namespace {

using Kind = ChatReply::Kind;

constexpr int kLongestText = 80;
// Where JSON was asked for. Free text would now and then be a number, which parses, and no model says that.
constexpr std::string_view kNoJson = "I could not find that in the text.";
constexpr std::string_view kPreamble = "Let me look into that.";

const ChatFormat& format_of(const Json& table) {
    static const std::map<std::string, const ChatFormat*> formats{{"openai_chat", &kOpenAiChat},
                                                                  {"openai_responses", &kOpenAiResponses},
                                                                  {"anthropic_messages", &kAnthropicMessages},
                                                                  {"gemini_content", &kGeminiContent},
                                                                  {"ollama_chat", &kOllamaChat},
                                                                  {"bedrock_converse", &kBedrockConverse}};
    const auto found = formats.find(text_member(table, "format"));
    if (found != formats.end()) return *found->second;
    std::vector<std::string> names;
    names.reserve(formats.size());
    for (const auto& [name, format] : formats) names.push_back(name);
    const std::string written = text_member(table, "format");
    throw Error("there is no format of reply `{}`: {}", written, advice_among(written, names));
}

Json object_of(const Json& table) {
    Json fields = Json::array();
    for (const auto& [name, field] : table.items()) fields.push_back(Json::array({name, field}));
    return {{"kind", "object"}, {"fields", std::move(fields)}};
}

Json one_of(Json members) { return {{"kind", "anys"}, {"members", std::move(members)}}; }

Json spellings_of(const Json& verdicts) {
    Json spellings = Json::array();
    for (const std::string word : verdicts) {
        const std::string title = ascii_upper(word.substr(0, 1)) + ascii_lower(word.substr(1));
        for (const std::string& one : {word, word + ".", ascii_lower(word), title, ascii_upper(word)}) {
            if (!has(spellings, one)) spellings.push_back(one);
        }
    }
    return one_of(std::move(spellings));
}

/// A text, or an object with the `json` that the text spells out.
Json text_constraint(const Json& wishes) {
    const std::string output = wishes.at("output");
    if (output == "text") {
        Json any{{"kind", "texts"}, {"min_len", 1}, {"max_len", kLongestText}, {"visible", true}, {"multiline", true}};
        return wishes.contains("verdicts") ? one_of({any, spellings_of(wishes.at("verdicts"))}) : any;
    }
    const Json& schema = member(wishes, "schema");
    const Json content = schema_constraint(schema, member(wishes, "strict") == true);
    Json bare = object_of({{"json", content}});
    if (output == "schema") return bare;
    // Without a schema, nothing holds the model to the keys in the prompt.
    const Json empty =
        object_of({{"json", schema_constraint({{"type", member(schema, "type")}, {"maxItems", 0}}, false)}});
    if (output == "json") return one_of({bare, bare, bare, empty});
    return one_of({bare, object_of({{"json", content}, {"fenced", true}}), bare, kNoJson, empty});
}

Json calls_constraint(const Json& wishes) {
    Json members = Json::array();
    for (const Json& tool : wishes.at("tools"))
        members.push_back(object_of({{"tool", tool.at(0)}, {"arguments", schema_constraint(tool.at(1), tool.at(2))}}));
    return {{"kind", "lists"},
            {"element", one_of(std::move(members))},
            {"min_len", 1},
            {"max_len", member(wishes, "calls_one") == true ? 1 : 2}};
}

Json ending_constraint(const Json& table, const Json& wishes) {
    const bool calls = wishes.contains("tools");
    const bool must_call = member(wishes, "must_call") == true;
    Json usual = Json::array();
    if (!must_call) usual.push_back(table.at("finished"));
    if (calls) usual.push_back(table.at("called"));
    Json endings = usual;
    endings.push_back(table.at("cut"));
    for (const Json& word : table.at("blocked")) endings.push_back(word);
    if (member(wishes, "has_stops") == true && !must_call && table.contains("stopped"))
        endings.push_back(table.at("stopped"));
    // Most of a program lies behind an ordinary reply, so that gets over half of the cases.
    for (const std::size_t rare = endings.size() - usual.size(); endings.size() <= 2 * rare + 1;)
        endings.insert(endings.end(), usual.begin(), usual.end());
    return {{"kind", "froms"},
            {"elements", std::move(endings)},
            {"documented", member(table, "documented")},
            {"open", !table.contains("documented") || member(wishes, "is_compatible") == true}};
}

/// Two replies in three have none.
Json quirk_constraint(const Json& quirks) {
    Json names(2 * quirks.size(), kNoQuirk);
    names.insert(names.begin() + 1, quirks.begin(), quirks.end());
    return {{"kind", "froms"}, {"elements", std::move(names)}, {"open", true}};
}

/// A quirk brings its own ending.
void settle_ending(Json& drawn, const Json& table, const Quirk& quirk) {
    drawn[text_member(table, "field")] = table.at(std::string(quirk.ending));
    drawn["uses_tools"] = quirk.ending == "called";
    drawn["refuses"] = false;
}

Json text_of(const Json& drawn) {
    if (!drawn.contains("json")) return drawn;
    return drawn.contains("fenced") ? as_json_text(drawn.at("json"), "```json\n", "\n```")
                                    : as_json_text(drawn.at("json"));
}

Kind kind_of(const Json& drawn, const Json& table, const Json& wishes) {
    const Json& ending = plain(drawn.at(text_member(table, "field")));
    if (ending == table.at("cut")) return Kind::cut;
    if (has(table.at("blocked"), ending) || ending == member(table, "malformed")) return Kind::blocked;
    if (member(wishes, "must_call") == true) return Kind::called;
    if (wishes.contains("tools") && ending == table.at("called") && plain(member(drawn, "uses_tools")) != false)
        return Kind::called;
    return plain(member(drawn, "refuses")) == true ? Kind::refused : Kind::finished;
}

/// The last, since a model's thoughts come before what it says.
void find_last_text(const Json& node, const Json& fields, Json& found) {
    for (const auto& [name, inner] : node.items()) {
        if (plain(inner).is_structured()) find_last_text(inner, fields, found);
        if (plain(inner).is_string() && has(fields, name)) found = inner;
    }
}

}  // namespace

Json reply_wishes(const Json& table, const Json& request) {
    using Output = ChatRequest::Output;
    const ChatRequest asked = format_of(table).read(request);
    Json wishes{{"output", "text"}};
    const Json hinted = asked.is_prefilled ? Json() : schema_in_prompt(asked.prompt);
    if (asked.output == Output::schema) {
        wishes = {{"output", "schema"}, {"schema", asked.schema}, {"strict", asked.is_strict}};
    } else if (asked.output == Output::json) {
        const bool needs_object = member(hinted, "type") == "array" && member(table, "json_is_object") == true;
        wishes = {{"output", "json"}, {"schema", needs_object ? Json() : hinted}};
    } else if (!hinted.is_null()) {
        wishes = {{"output", "prompted"}, {"schema", hinted}};
    } else if (const std::vector<std::string> verdicts = verdicts_in_prompt(asked.prompt); !verdicts.empty()) {
        wishes["verdicts"] = verdicts;
    }
    for (const ChatRequest::Tool& tool : asked.tools)
        wishes["tools"].push_back(Json::array({tool.name, tool.schema, tool.is_strict}));
    const Json flags{{"must_call", asked.must_call && !asked.tools.empty()},
                     {"calls_one", asked.calls_one},
                     {"may_think", asked.may_think && !asked.always_thinks},
                     {"always_thinks", asked.always_thinks},
                     {"may_refuse", asked.may_refuse},
                     {"has_stops", asked.has_stops},
                     {"is_compatible", asked.is_compatible}};
    for (const auto& [name, flag] : flags.items()) {
        if (flag == true) wishes[name] = true;
    }
    const bool is_free_text = wishes.at("output") == "text" && !wishes.contains("verdicts");
    for (const std::string_view quirk : quirks_for(asked, is_free_text)) wishes["quirks"].push_back(quirk);
    return wishes;
}

Json reply_constraint(const Json& table, const Json& wishes) {
    const Json flag{{"kind", "bools"}};
    // The text is first, so that the first few values are all ordinary replies.
    Json fields{{"text", text_constraint(wishes)}, {text_member(table, "field"), ending_constraint(table, wishes)}};
    // Whether a reply that calls a tool, or ends early, has any text.
    fields["speaks"] = flag;
    if (member(wishes, "may_refuse") == true) fields["refuses"] = one_of({false, true, false, false, false});
    if (member(wishes, "may_think") == true) fields["thinks"] = one_of({true, false});
    if (wishes.contains("tools")) {
        fields["calls"] = calls_constraint(wishes);
        if (table.at("called") == table.at("finished")) fields["uses_tools"] = flag;
    }
    if (wishes.contains("quirks")) fields["quirk"] = quirk_constraint(wishes.at("quirks"));
    return object_of(fields);
}

bool asks_for_stream(const Asked& asked) { return as_stream(Json::object(), asked).contains("server_events"); }

Json as_stream(const Json& response, const Asked& asked) {
    const Json& table = asked.call.settings.at("reply");
    ChatReply reply{Kind::finished, table.at("finished")};
    find_last_text(response, member(member(asked.call.settings, "realistic"), "fields"), reply.text);
    Json ending;
    find_last_text(response, Json::array({table.at("field")}), ending);
    if (plain(ending) == table.at("cut")) reply = {Kind::cut, ending, reply.text};
    reply.turn = asked.number;
    return format_of(table).write(reply, asked.request);
}

std::string prompt_of(const Asked& asked) {
    return format_of(asked.call.settings.at("reply")).read(asked.request).prompt;
}

bool is_said_by_model(const std::string& field) { return field == "text" || field == "calls"; }

Objection objection_to(const Asked& asked) {
    const Json& table = member(asked.call.settings, "reply");
    const auto check = table.is_null() ? nullptr : format_of(table).check;
    return check == nullptr ? std::nullopt : check(asked.request);
}

void write_reply(Json& node, const Json& /*step*/, const Asked& asked) {
    const Json& table = asked.call.settings.at("reply");
    const Json& wishes = asked.call.settings.at("facts").at(0);
    const bool must_call = member(wishes, "must_call") == true;
    const bool speaks = plain(node.at("speaks")) == true && !must_call;
    const Quirk* quirk = node.contains("quirk") ? quirk_named(text_in(node.at("quirk"))) : nullptr;
    if (quirk != nullptr) settle_ending(node, table, *quirk);
    ChatReply reply{kind_of(node, table, wishes), node.at(text_member(table, "field"))};
    reply.turn = asked.number;
    reply.quirk = quirk != nullptr ? quirk->name : kNoQuirk;
    reply.thinks = plain(member(node, "thinks")) == true || member(wishes, "always_thinks") == true;
    const bool cuts_call = reply.kind == Kind::cut && (must_call || reply.has(kCutCall));
    const Json text = text_of(node.at("text"));
    if (reply.kind == Kind::finished) {
        reply.text = text;
    } else if (reply.kind == Kind::called) {
        if (speaks && wishes.at("output") != "schema" && wishes.at("output") != "json") reply.text = kPreamble;
    } else if (reply.kind == Kind::cut && !cuts_call) {
        // Thinking can use up every token.
        if (speaks || !reply.thinks) reply.text = pieces_of(text).at(0);
    } else if (reply.kind == Kind::blocked && speaks && member(table, "blocks_midway") == true) {
        reply.text = pieces_of(text).at(0);
    }
    if (reply.kind == Kind::called || cuts_call) {
        for (const Json& call : plain(node.at("calls"))) reply.calls.push_back({call.at("tool"), call.at("arguments")});
    }
    apply_quirk(reply, member(wishes, "tools"));
    Json response = format_of(table).write(reply, asked.request);
    if (asked.remarks != nullptr) {
        asked.remarks->occasion = occasion_of(reply, text_member(table, "field"), node.at("text"));
        asked.remarks->occasion.is_unfinished = reply.kind == Kind::cut || reply.kind == Kind::blocked;
        asked.remarks->goes_on = reply.kind == Kind::called || reply.has(kEmptyCalls);
        const ChatRequest read = format_of(table).read(asked.request);
        asked.remarks->prompt = read.prompt;
        if (reply.kind == Kind::cut && read.token_limit.is_number() && !reply.text.is_null())
            asked.remarks->occasion.cut_text = text_in(reply.text);
    }
    // The pieces of a stream have no origins, but the program may join them and parse that.
    if (response.contains("server_events")) {
        if (reply.kind == Kind::finished && reply.text.contains("json")) response["joined"].push_back(reply.text);
        for (const ChatReply::Call& call : reply.calls) response["joined"].push_back(reply.arguments_text(call));
    }
    node = std::move(response);
}

}  // namespace mlassay
