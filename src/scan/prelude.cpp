#include "scan/prelude.h"

#include <array>
#include <set>

#include "base/text.h"

namespace mlassay {
namespace {

// Slow to import, and safe to fork after.
constexpr auto kFrameworks = std::to_array<std::string_view>({
    "numpy",
    "torch",
    "torchvision",
    "tensorflow",
    "tensorflow.contrib",
    "keras",
    "jax",
    "pandas",
    "sklearn",
    "cv2",
    "transformers",
    "google.cloud.vision",
    "google.cloud.vision_v1",
    "google.cloud.language",
    "google.cloud.language_v1",
    "google.cloud.speech",
    "google.cloud.speech_v1",
    "google.cloud.speech_v1p1beta1",
    "googleapiclient.discovery",
    "speech_recognition",
    "openai",
    "anthropic",
    "google.genai",
    "google.generativeai",
    "boto3",
    "azure.ai.textanalytics",
    "azure.ai.vision.imageanalysis",
    "requests",
    "httpx",
    "flask",
    "fastapi",
    "PIL.Image",
    "matplotlib.pyplot",
    "timm",
    "django.http",
    "django.shortcuts",
    "django.db",
    "click",
});

/// Each session would do this work anew.
std::vector<std::string> imported_at_first_call(std::string_view client) {
    if (client == "openai") return {"httpcore2", "truststore", "openai.resources.chat", "openai.resources.responses"};
    if (client == "anthropic") return {"httpcore2", "truststore", "anthropic.resources.messages"};
    if (client == "google.genai") return {"httpcore2"};
    if (client == "boto3") return {"mlassay.runner.clients.boto_models"};
    return {};
}

class PreludeBuilder {
public:
    explicit PreludeBuilder(const Index& index) : index_(index) {}

    void import_file(const Outline& file) {
        for (const Outline* package : index_.imported_by(file, index_.module_of(file.file).name)) run(*package);
        run(file);
    }

    Prelude finish() {
        while (!steps_.empty() && steps_.back().module.empty()) steps_.pop_back();
        // PyTorch imports this for a process's first optimizer, which takes seconds.
        if (uses_optimizers_ && is_foreseeable_ && has(steps_, PreludeStep{"torch"}))
            steps_.push_back({"torch._dynamo"});
        return std::move(steps_);
    }

private:
    void run(const Outline& file) {
        if (!seen_.insert(&file).second) return;
        for (const Function& function : file.functions) {
            for (const std::string& reference : function.mentions.references)
                uses_optimizers_ |= contains(reference, "optim.");
        }
        for (const LoadStep& own : file.prelude) {
            const PreludeStep step{own.module, own.variable, own.value, own.overwrite};
            is_foreseeable_ &= step != PreludeStep{};
            if (!is_foreseeable_) return;
            if (step.module.empty()) {
                steps_.push_back(step);
            } else {
                import_module(file, step.module);
            }
        }
    }

    void import_module(const Outline& file, const std::string& module) {
        uses_optimizers_ |= is_within(module, "torch.optim");
        const std::vector<const Outline*> own = index_.imported_by(file, module);
        for (const Outline* imported : own) run(*imported);
        if (!own.empty()) return;
        for (const std::string_view framework : kFrameworks) {
            const PreludeStep step{std::string(framework)};
            if (!is_within(module, framework) || has(steps_, step)) continue;
            steps_.push_back(step);
            for (const std::string& part : imported_at_first_call(framework)) steps_.push_back({part});
        }
    }

    const Index& index_;
    Prelude steps_;
    std::set<const Outline*> seen_;
    bool is_foreseeable_ = true;
    bool uses_optimizers_ = false;
};

}  // namespace

Prelude prelude_of(const Index& index, const std::vector<const Outline*>& files) {
    PreludeBuilder builder(index);
    for (const Outline* file : files) builder.import_file(*file);
    return builder.finish();
}

}  // namespace mlassay
