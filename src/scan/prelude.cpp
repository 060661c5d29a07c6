#include "scan/prelude.h"

#include <array>
#include <set>

#include "base/text.h"

namespace mlassay {
namespace {

// Slow to import, and safe to fork after. The catalogue adds the services' clients.
constexpr auto kFrameworks = std::to_array<std::string_view>({
    "numpy",
    "torch",
    "torchvision",
    "tensorflow",
    "tensorflow.contrib",
    "keras",
    "jax",
    "flax",
    "lightning",
    "pytorch_lightning",
    "pandas",
    "sklearn",
    "cv2",
    "transformers",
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

class PreludeBuilder {
public:
    PreludeBuilder(const Index& index, const Catalogue& catalogue) : index_(index), catalogue_(catalogue) {}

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
            if (is_within(module, framework)) preload(std::string(framework));
        }
        for (const Service& service : catalogue_.services()) {
            for (const auto& [client, at_first_call] : service.preload) {
                if (!is_within(module, client)) continue;
                preload(client);
                for (const std::string& part : at_first_call) preload(part);
            }
        }
    }

    void preload(const std::string& module) {
        if (!has(steps_, PreludeStep{module})) steps_.push_back({module});
    }

    const Index& index_;
    const Catalogue& catalogue_;
    Prelude steps_;
    std::set<const Outline*> seen_;
    bool is_foreseeable_ = true;
    bool uses_optimizers_ = false;
};

}  // namespace

Prelude prelude_of(const Index& index, const Catalogue& catalogue, const std::vector<const Outline*>& files) {
    PreludeBuilder builder(index, catalogue);
    for (const Outline* file : files) builder.import_file(*file);
    return builder.finish();
}

}  // namespace mlassay
