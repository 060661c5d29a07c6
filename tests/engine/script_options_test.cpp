// Which values of a script's options are tried.

#include <gtest/gtest.h>

#include "model/script_signature.h"

namespace mlassay {
namespace {

std::string tried_for(const std::string& name, const std::string& kind, const char* given_default, const char* values,
                      bool is_required = false) {
    const Json option{{"name", name},
                      {"kind", kind},
                      {"default", Json::parse(given_default)},
                      {"values", Json::parse(values)},
                      {"is_required", is_required}};
    return Json(values_to_try(option)).dump();
}

TEST(ScriptOptions, AFlagIsTriedUnlessAWholeWordAsksForMore) {
    for (const char* name : {"print_output", "distill", "latest", "timestamps", "sample", "upload"})
        EXPECT_EQ(tried_for(name, "flag", "false", "[true]"), "[false,true]") << name;
    for (const char* name : {"cuda", "no_cuda", "nocuda", "useGPU", "fp16", "gpu0", "resume", "skip_test"})
        EXPECT_EQ(tried_for(name, "flag", "false", "[true]"), "[]") << name;
}

TEST(ScriptOptions, OnlyAmountsOfWorkAreVaried) {
    EXPECT_EQ(tried_for("batchSize", "integer", "64", "[]"), "[64,1,2,63,65]");
    EXPECT_EQ(tried_for("nepochs", "integer", "1", "[]"), "[1,2]");
    EXPECT_EQ(tried_for("max_steps", "integer", "null", "[]", true), "[1,2,4]");
    EXPECT_EQ(tried_for("hidden_size", "integer", "64", "[]"), "[]");
    EXPECT_EQ(tried_for("upsamples", "integer", "2", "[]"), "[]");
}

TEST(ScriptOptions, AChoiceThatAsksForMoreIsLeftOutUnlessAllDo) {
    EXPECT_EQ(tried_for("device", "choice", "null", R"(["cpu","cuda:0",2])"), R"([null,"cpu",2])");
    EXPECT_EQ(tried_for("mode", "choice", "null", R"(["test","eval"])", true), R"(["test","eval"])");
}

}  // namespace
}  // namespace mlassay
