#include "services/answerer.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/text.h"

namespace mlassay {

RealAnswerer::RealAnswerer(AnswererSetup setup)
    : setup_(std::move(setup)),
      models_(setup_.models_python, "mlassay.models", setup_.scratch, *setup_.cancellation),
      live_(setup_.users_python, "mlassay.live", setup_.scratch, *setup_.cancellation) {
    if (setup_.who == "stand-in") return;
    for (const fs::path& file : setup_.recordings) known_.read(file, notes_);
    if (setup_.who == "live" || Store::exists_in(setup_.project)) {
        store_ = std::make_unique<Store>(setup_.project);
        for (Json& recording : store_->recordings()) known_.add(std::move(recording));
    }
    if (setup_.who == "live") store_->check_writable();
}

std::optional<Json> RealAnswerer::answer(const RealRequest& request, const fs::path& file, const fs::path& vocabulary) {
    const std::scoped_lock lock(mutex_);
    std::optional<Json> found = known_.find(request);
    if (found || setup_.who == "recorded" || obstacles_.contains(request.call)) return found;
    found = ask(request, file, vocabulary);
    if (!found) return found;
    const Json recording{
        {"call", request.call}, {"sha256", request.sha256}, {"request", request.settings}, {"answer", *found}};
    known_.add(recording);
    try {
        if (store_) store_->record(recording);
    } catch (const Error& error) {
        obstacles_[request.call] = fmt::format("its answers can't be stored ({})", error.what());
    }
    return found;
}

std::optional<Json> RealAnswerer::ask(const RealRequest& request, const fs::path& file, const fs::path& vocabulary) {
    Json question{{"op", "answer"}, {"call", request.call}, {"request", request.settings}};
    question[file.empty() ? "text" : "file"] = file.empty() ? request.text : file.string();
    const bool is_live = setup_.who == "live";
    if (is_live && paid_ == setup_.max_calls) {
        obstacles_[request.call] = fmt::format("the run stopped at --max-calls {}", setup_.max_calls);
        note(obstacles_[request.call] + ": run it again to go on from the recorded answers");
        return std::nullopt;
    }
    paid_ += is_live ? 1 : 0;
    const Json reply = is_live ? live_.exchange(question, true) : ask_models(std::move(question), vocabulary);
    if (reply.contains("model")) model_names_[request.call] = text_member(reply, "model");
    if (member(reply, "answer").is_object()) return std::optional<Json>(std::in_place, reply.at("answer"));
    if (member(reply, "fatal") == true) obstacles_[request.call] = text_member(reply, "error");
    note(fmt::format("{} gave no answer: {}", request.call, text_member(reply, "error")));
    return std::nullopt;
}

Json RealAnswerer::ask_models(Json request, const fs::path& vocabulary) {
    request["offline"] = setup_.offline;
    if (!vocabulary.empty()) request["vocabulary"] = vocabulary.string();
    return models_.exchange(request);
}

bool RealAnswerer::can_give(const std::string& call, const std::string& label, const fs::path& vocabulary) {
    const std::scoped_lock lock(mutex_);
    if (setup_.who != "stand-in" || obstacles_.contains(call)) return true;
    const Json reply = ask_models({{"op", "knows"}, {"call", call}, {"labels", Json::array({label})}}, vocabulary);
    if (reply.contains("model")) model_names_[call] = text_member(reply, "model");
    return member(reply, "known") != Json::array({false});
}

std::vector<std::string> RealAnswerer::continue_texts(const std::vector<std::string>& openings, std::uint64_t seed) {
    const std::scoped_lock lock(mutex_);
    const Json reply = ask_models({{"op", "continue"}, {"openings", openings}, {"seed", seed}}, {});
    return member_or(reply, "texts", std::vector<std::string>{});
}

std::string RealAnswerer::obstacle(const std::string& call) const {
    const std::scoped_lock lock(mutex_);
    return obstacles_.contains(call) ? obstacles_.at(call) : "";
}

std::string RealAnswerer::model(const std::string& call) const {
    const std::scoped_lock lock(mutex_);
    return model_names_.contains(call) ? model_names_.at(call) : "";
}

std::vector<std::string> RealAnswerer::notes() const {
    const std::scoped_lock lock(mutex_);
    std::vector<std::string> all = notes_;
    if (setup_.who == "live") all.push_back(fmt::format("the run made {}", count_of(paid_, "paid call")));
    return all;
}

void RealAnswerer::note(const std::string& text) {
    if (!has(notes_, text)) notes_.push_back(text);
}

}  // namespace mlassay
