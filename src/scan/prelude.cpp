#include "scan/prelude.h"

#include <array>
#include <map>
#include <set>

#include "base/text.h"
#include "scan/network_inputs.h"
#include "services/counted_libraries.h"

namespace mlassay {
namespace {

// Slow to import, and no project has a module of its own by these names. The catalogue adds the services' clients.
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

/// A worker keeps what two preludes begin with. The steps of each package also come together.
void put_shared_ones_first(Prelude::iterator first, Prelude::iterator end) {
    std::map<std::string, std::pair<int, std::size_t>, std::less<>> ranks;
    for (auto step = first; step != end; ++step) {
        const int rarity = is_in_framework(step->module) ? 0 : step->is_other ? 2 : 1;
        ranks.try_emplace(first_part(step->module), rarity, ranks.size());
    }
    std::stable_sort(first, end, [&](const PreludeStep& one, const PreludeStep& other) {
        return ranks.at(first_part(one.module)) < ranks.at(first_part(other.module));
    });
}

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
        for (auto first = steps_.begin(); first != steps_.end();) {
            const auto end = std::find_if(first, steps_.end(), [](const auto& step) { return step.module.empty(); });
            put_shared_ones_first(first, end);
            first = end == steps_.end() ? end : end + 1;
        }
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
            has_own_search_path_ |= own.changes_search_path;
            if (own.changes_search_path) continue;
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
        if (!own.empty() || is_one_of(first_part(module), {"", "mlassay", "annotest"})) return;
        bool is_known = false;
        for (const std::string_view framework : kFrameworks) {
            if (!is_within(module, framework)) continue;
            is_known = true;
            preload(std::string(framework));
        }
        bool is_replaced = false;  // by the runner, so the program never imports the real one
        for (const Service& service : catalogue_.services()) {
            is_replaced |= has(service.modules, module) && contains(module, ".");
            for (const auto& [client, at_first_call] : service.preload) {
                if (!is_within(module, client)) continue;
                is_known = true;
                preload(client);
                for (const std::string& part : at_first_call) preload(part);
            }
        }
        // On a search path of its own, the program may find another module of that name.
        if (!is_replaced && (is_known || !has_own_search_path_))
            preload(module.ends_with(".*") ? before_last_part(module) : module, !is_known);
    }

    void preload(const std::string& module, bool is_other = false) {
        if (modules_.insert(module).second) steps_.push_back({.module = module, .is_other = is_other});
    }

    const Index& index_;
    const Catalogue& catalogue_;
    Prelude steps_;
    std::set<const Outline*> seen_;
    std::set<std::string> modules_;
    bool has_own_search_path_ = false;
    bool is_foreseeable_ = true;
    bool uses_optimizers_ = false;
};

}  // namespace

Prelude prelude_of(const Index& index, const Catalogue& catalogue, const std::vector<const Outline*>& files) {
    PreludeBuilder builder(index, catalogue);
    for (const Outline* file : files) builder.import_file(*file);
    return builder.finish();
}

Prelude prelude_of_clients(const Catalogue& catalogue, const std::vector<std::string>& modules) {
    Prelude steps;
    for (const std::string& module : modules) {
        const auto holds_it = [&](const CountedLibrary* framework) { return framework->holds(module); };
        if (std::ranges::any_of(catalogue.frameworks(), holds_it))
            steps.push_back({.module = module, .is_other = true});
        for (const Service& service : catalogue.services()) {
            for (const auto& [client, at_first_call] : service.preload) {
                // A neural-network framework reads variables at import, which the program may have set by then.
                if (client != module || std::ranges::any_of(at_first_call, is_in_framework)) continue;
                steps.push_back({.module = client, .is_other = true});
                for (const std::string& part : at_first_call) steps.push_back({.module = part, .is_other = true});
            }
        }
    }
    return steps;
}

}  // namespace mlassay
