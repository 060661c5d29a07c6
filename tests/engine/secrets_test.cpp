// Which parts of a variable are secret, what the program gets in their place, and how they are hidden.

#include "worker/secrets.h"

#include <gmock/gmock.h>

#include "worker/dotenv.h"

namespace mlassay {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::Not;
using testing::Pair;

Secrets secrets_of(const std::string& name, const std::string& value) { return {{{name, value}}, "/"}; }

std::string as_the_program_gets(const std::string& name, const std::string& value) {
    const Secrets secrets = secrets_of(name, value);
    return secrets.decoys().contains(name) ? secrets.decoys().at(name) : value;
}

struct Row {
    std::string name;
    std::string value;
    std::string expected;
};

TEST(Secrets, ADecoyHasTheFormOfItsSecret) {
    const std::vector<Row> rows{
        {"OPENAI_API_KEY", "sk-proj-Zq81mmWn42Kd93Lpq77Tz", "sk-proj-xxxxxxxxxxxxxxxxxxxxx"},
        {"HF_TOKEN", "hf_ZqmmWnKdLpqTzZqmmWnKdLpqTz", "hf_xxxxxxxxxxxxxxxxxxxxxxxxxx"},
        {"BOT_TOKEN", "7731:AAbb-cc99", "1111:xxxx-xxxx"},
        {"WANDB_API_KEY", "0fa1-77b3-9c", "aaaa-aaaa-aa"},
        {"PGPASSWORD", "p@ss w!", "xxxxxxx"},
        {"DB_PASSWORD", "[./a", "xxxx"},
        {"MAIL_PASSWORD", "./Fake9", "xxxxxxx"},
        {"PASSWORD_PROD", "Fake!pw", "xxxxxxx"},
        {"API_TOKEN", "{fake-token!}", "{xxxx-xxxxx!}"},
        {"SECRET_KEY", "swordfish", "xxxxxxxxx"},
        {"GH", "ghp_ZqmmWnKdLpqTzZqmmWnKd", "ghp_xxxxxxxxxxxxxxxxxxxxx"},
        {"MYSQL", "app:hunter@tcp(db:3306)/prod", "app:xxxxxx@tcp(db:3306)/prod"},
        {"BROKERS", "amqp://a:x,y;z@one,amqp://b:two@two", "amqp://a:xxxxx@one,amqp://b:xxx@two"},
        {"DB_PASS_2", "907731", "111111"},
        {"SECRET_KEY_BASE", "9c1e55d0b7f24a3c8e6d01", "aaaaaaaaaaaaaaaaaaaaaa"},
        {"ANYTHING", "Zq81mmWn42Kd93Lpq77Tz", "xxxxxxxxxxxxxxxxxxxxx"},
        {"DATABASE_URL", "postgres://postgres:postgres@db:5432/app", "postgres://postgres:xxxxxxxx@db:5432/app"},
        {"BROKER", "redis://:p@s/s@cache/0", "redis://:xxxxx@cache/0"},
        {"MAPS", "https://example.com/v1?lang=en&key=blue-7731", "https://example.com/v1?lang=en&key=xxxx-1111"},
        {"HOOK", "https://example.com/T1/Zq81mmWn42Kd93Lpq77Tz", "https://example.com/T1/xxxxxxxxxxxxxxxxxxxxx"},
        {"STORAGE", "Account=me;AccountKey=Zq81mm+Wn42==;Tls=1", "Account=me;AccountKey=xxxxxx+xxxx==;Tls=1"},
        {"CONNECTION", "host=db password=hunter2", "host=db password=xxxxxxx"},
        {"CREDENTIALS", R"({"user": "me", "password": "a b c"})", R"({"user": "me", "password": "xxxxx"})"},
        {"AUTH_TOKEN", "eyJhIjoxfQ.eyJiIjoyfQ.Zq81mmWn", "eyJhIjoxfQ.eyJiIjoyfQ.xxxxxxxx"},
    };
    for (const auto& [name, value, expected] : rows) EXPECT_EQ(as_the_program_gets(name, value), expected) << name;
}

TEST(Secrets, TheProgramKeepsItsSettings) {
    const std::vector<std::pair<std::string, std::string>> rows{
        {"MODEL", "gpt-4o-mini-2024-07-18"},
        {"OPENAI_BASE_URL", "https://api.openai.com/v1"},
        {"AUTH_URL", "https://login.example.com/oauth2/authorize"},
        {"MAX_TOKENS", "10000000"},
        {"TOKENIZER", "bert-base-uncased"},
        {"TOKEN_ENCODING", "cl100k_base"},
        {"PAD_TOKEN", "<|endoftext|>"},
        {"SORT_KEY", "createdAt"},
        {"PASSWORD_HASHER", "bcrypt"},
        {"PASS_RATE", "0.85"},
        {"IMAGE", "python:3.12@sha256:9c1e55d0"},
        {"REMOTE", "git@example.com:team/app.git"},
        {"ASK_PASSWORD", "False"},
        {"GOOGLE_APPLICATION_CREDENTIALS", "/etc/keys/app-7731.json"},
        {"PWD", "/usr/bin"},
        {"WORKSPACE", "/usr/Zq81mmWn42Kd93Lpq77Tz"},
        {"REVISION", "9c1e55d0b7f24a3c8e6d019c1e55d0b7f24a3c8e"},
        {"CUDA_VISIBLE_DEVICES", "GPU-8932f937-d72c-4106-c12f-20bd9faed9f6"},
        {"XLA_FLAGS", "--xla_force_host_platform_device_count=8"},
        {"ARCHITECTURE", "Wav2Vec2ForSequenceClassification"},
        {"DB_PASSWORD", "${POSTGRES_PASSWORD}"},
    };
    for (const auto& [name, value] : rows) EXPECT_EQ(as_the_program_gets(name, value), value) << name;
}

TEST(Secrets, WhatTheProgramDoesGetIsHidden) {
    const std::string line = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASC";
    const std::vector<Row> rows{
        {"ANYTHING", "blue-whale-7731", "blue-whale-7731"},
        {"ANYTHING", "correct-horse-battery", "correct-horse-battery"},
        {"ANYTHING", "me:whale7731", "whale7731"},
        {"MAPS_KEY", "only_lower_case", "only_lower_case"},
        {"ANYTHING", "9c1e55d0b7f24a3c8e6d019c1e55d0b7", "9c1e55d0b7f24a3c8e6d"},
        {"ANYTHING", R"(whale\7731)", R"(whale\\7731)"},
        {"HOOK", "https://example.com/hooks/9c1e55d0b7f24a3c", "9c1e55d0b7f24a3c"},
        {"PEM", "-----BEGIN PRIVATE KEY-----\n" + line + "\n-----END PRIVATE KEY-----", line},
        {"PEM", R"({"key": "-----BEGIN PRIVATE KEY-----\n)" + line + R"(\n-----END"})", line.substr(0, 20)},
    };
    for (const auto& [name, value, said] : rows) {
        EXPECT_EQ(as_the_program_gets(name, value), value);
        EXPECT_THAT(secrets_of(name, value).hide("got '" + said + "'"),
                    MatchesRegex("got '[$][{]" + name + "(:2)?[}]'"));
    }
}

TEST(Secrets, ADocumentInBase64IsLookedInto) {
    const std::string encoded = "eyJwYXNzd29yZCI6ICJ3aGFsZS03NzMxIn0=";
    EXPECT_EQ(as_the_program_gets("CREDENTIALS", encoded), encoded);
    EXPECT_EQ(secrets_of("CREDENTIALS", encoded).hide(encoded + " whale-7731"), "${CREDENTIALS} xxxxxxxxxx");
}

TEST(Secrets, TwoThatStartAlikeAreHiddenWhole) {
    const Secrets secrets({{"A_KEY", "same_start_for_both_and_longer"}, {"B_KEY", "same_start_for_both_too"}}, "/");
    EXPECT_EQ(secrets.hide("same_start_for_both_too same_start_for_both_and"), "${B_KEY} ${A_KEY}");
}

TEST(Secrets, AMessageIsClearedInKeysAndValues) {
    Json message{{"a", {1, "is whale-7731"}}, {"whale-7731", {{"b", true}}}};
    secrets_of("ANY", "whale-7731").hide_in(message);
    EXPECT_EQ(to_text(message), R"({"a":[1,"is ${ANY}"],"${ANY}":{"b":true}})");
}

TEST(Secrets, WhatGoesBackToTheProgramIsRestored) {
    const Secrets secrets({{"FILES", "train_v2.csv:valid_v2.csv"}, {"API_KEY", "whale-7731"}}, "/");
    Json message{"valid_v2.csv", {{"a", "train_v2.csv"}}, "whale-7731"};
    secrets.hide_in(message);
    EXPECT_THAT(to_text(message), Not(HasSubstr("csv")));
    secrets.restore_in(message);
    EXPECT_EQ(to_text(message), R"(["valid_v2.csv",{"a":"train_v2.csv"},"xxxxx-1111"])");
}

TEST(Secrets, WhatTheSourceSpellsOutStaysUnlessItIsPlainlyAKey) {
    Secrets secrets({{"MODEL", "resnet50"}, {"API_KEY", "Zq81mmWn42Kd93Lpq77Tz"}}, "/");
    const std::string source = "resnet50('Zq81mmWn42Kd93Lpq77Tz')";
    EXPECT_THAT(secrets.hide(source), Not(HasSubstr("resnet50")));
    secrets.read_source(source);
    EXPECT_EQ(secrets.hide(source), "resnet50('xxxxxxxxxxxxxxxxxxxxx')");
}

TEST(Secrets, OnlyThoseThatTheSourceNamesAreEverLent) {
    Secrets secrets({{"A_TOKEN", "whale-7731"}, {"B_TOKEN", "shark-7731"}, {"MODE", "fast"}}, "/");
    secrets.read_source("a_token: str; os.environ['MODE']");
    EXPECT_THAT(secrets.asked_for(), ElementsAre(Pair("A_TOKEN", "whale-7731")));
}

TEST(Dotenv, ReadsWhatPeopleWrite) {
    std::vector<std::pair<std::string, std::string>> read;
    for (const auto& [name, value] :
         assignments_in("A=1 # one\r\n  export B = 'x y'\n\n# C=\"3\n#D=a#b\nE=\"p\n\\\"q\"\nF="))
        read.emplace_back(name, value);
    EXPECT_THAT(read, ElementsAre(Pair("A", "1"), Pair("B", "x y"), Pair("C", "\"3"), Pair("D", "a#b"),
                                  Pair("E", "p\n\\\"q"), Pair("F", "")));
}

}  // namespace
}  // namespace mlassay
