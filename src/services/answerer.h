#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/size_limits.h"
#include "services/recordings.h"
#include "store/store.h"
#include "worker/helper_process.h"

namespace mlassay {

struct AnswererSetup {
    std::string who;  // "stand-in", "recorded" or "live"
    fs::path project;
    fs::path folder;  // that the program runs in
    std::vector<fs::path> recordings;
    std::size_t max_calls = 0;
    bool offline = false;
    fs::path users_python;
    fs::path models_python;
    fs::path scratch;
    const Cancellation* cancellation = nullptr;
    SizeLimit largest_picture = SizeLimits().picture;
};

/// Gets the real answers to realistic inputs, and asks for none twice. Any thread may use it.
class RealAnswerer {
public:
    /// Throws `Error` for unusable recordings, and where paid answers could not be stored.
    explicit RealAnswerer(AnswererSetup setup);

    /// `file` holds the input, unless that is a text. `vocabulary` is the file of the call's labels, or empty.
    std::optional<Json> answer(const RealRequest& request, const fs::path& file, const fs::path& vocabulary);

    /// False for a label that the stand-in can't give.
    bool can_give(const std::string& call, const std::string& label, const fs::path& vocabulary);

    /// By a small language model. Empty where there is none. They are recorded like answers, since a run on recordings
    /// must send the same texts, with or without the model.
    std::vector<std::string> continue_texts(const std::vector<std::string>& openings, std::uint64_t seed);

    /// For the report.
    void note_unusable(const RealRequest& request, const std::string& reason);
    void note_unmeasurable(const RealRequest& request, const std::string& reason);

    /// Why a call gets no more answers, or nothing.
    [[nodiscard]] std::string obstacle(const std::string& call) const;
    /// The stand-in that answered it, or nothing.
    [[nodiscard]] std::string model(const std::string& call) const;
    [[nodiscard]] std::vector<std::string> notes() const;

private:
    std::optional<Json> ask(const RealRequest& request, const fs::path& file, const fs::path& vocabulary);
    Json ask_models(Json request, const fs::path& vocabulary);
    Json ask_service(const Json& question);
    Json ask_own_model(Json question);
    void keep(const RealRequest& request, const Json& answer);
    void note(const std::string& text);

    AnswererSetup setup_;
    mutable std::mutex mutex_;
    Recordings known_;
    Recordings fresh_;  // of this run: a local model may have been trained again since the last
    std::unique_ptr<Store> store_;
    HelperProcess models_;
    HelperProcess live_;
    std::size_t paid_ = 0;
    std::map<std::string, int> failures_in_a_row_;
    std::map<std::string, std::string> obstacles_;
    std::map<std::string, std::string> model_names_;
    std::vector<std::string> notes_;
};

}  // namespace mlassay
