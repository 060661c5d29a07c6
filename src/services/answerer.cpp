#include "services/answerer.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/sha256.h"
#include "base/text.h"

namespace mlassay {
namespace {

// After so many failures the inputs are unlikely to be the cause, and each further try may wait for a timeout.
constexpr int kMostFailuresInARow = 5;

Json stop_with(const std::string& reason) { return {{"error", reason}, {"fatal", true}}; }

Json recording_of(const RealRequest& request, const Json& answer) {
    return {{"format", Recordings::kFormat},
            {"call", request.call},
            {"sha256", request.sha256},
            {"request", request.settings},
            {"answer", answer}};
}

}  // namespace

RealAnswerer::RealAnswerer(AnswererSetup setup)
    : setup_(std::move(setup)),
      models_(setup_.models_python, "mlassay.models", setup_.scratch, *setup_.cancellation),
      live_(setup_.users_python, "mlassay.live", setup_.scratch, *setup_.cancellation) {
    if (setup_.who == "stand-in") {
        if (!setup_.recordings.empty()) note("--recordings was not used: it needs --answers recorded or live");
        return;
    }
    for (const fs::path& file : setup_.recordings) known_.read(file, notes_);
    if (setup_.who == "live" || Store::exists_in(setup_.project)) {
        store_ = std::make_unique<Store>(setup_.project);
        for (Json& recording : store_->recordings()) known_.add(std::move(recording));
    }
    if (setup_.who == "live") store_->check_writable();
}

std::optional<Json> RealAnswerer::answer(const RealRequest& request, const fs::path& file, const fs::path& vocabulary) {
    const std::scoped_lock lock(mutex_);
    if (setup_.who == "recorded") return known_.find(request);
    std::optional<Json> found = (request.is_local ? fresh_ : known_).find(request);
    if (found || obstacles_.contains(request.call)) return found;
    found = ask(request, file, vocabulary);
    if (found) keep(request, *found);
    return found;
}

void RealAnswerer::keep(const RealRequest& request, const Json& answer) {
    const Json recording = recording_of(request, answer);
    (request.is_local ? fresh_ : known_).add(recording);
    try {
        if (store_) store_->record(recording);
    } catch (const Error& error) {
        obstacles_[request.call] = fmt::format("its answers can't be stored ({})", error.what());
        note(fmt::format("{} was asked no more: {}", request.call, obstacles_[request.call]));
    }
}

std::optional<Json> RealAnswerer::ask(const RealRequest& request, const fs::path& file, const fs::path& vocabulary) {
    Json question{{"op", "answer"}, {"call", request.call}, {"request", request.settings}};
    question[file.empty() ? "text" : "file"] = file.empty() ? request.text : file.string();
    if (setup_.who == "live" && !request.is_local) {
        const Json recording = recording_of(request, {});
        question["keep"] = {{"file", store_->inbox_file(recording).string()}, {"recording", recording}};
    }
    const Json reply = request.is_local       ? ask_own_model(std::move(question))
                       : setup_.who == "live" ? ask_service(question)
                                              : ask_models(std::move(question), vocabulary);
    if (reply.contains("model")) model_names_[request.call] = text_member(reply, "model");
    int& failures = failures_in_a_row_[request.call];
    if (member(reply, "answer").is_object()) {
        failures = 0;
        return std::optional<Json>(std::in_place, reply.at("answer"));
    }
    const std::string error = text_member(reply, "error");
    const bool stops = member(reply, "fatal") == true || ++failures == kMostFailuresInARow;
    if (stops) obstacles_[request.call] = error;
    note(fmt::format("{} {}: {}", request.call, stops ? "was asked no more" : "gave no answer to an input", error));
    return std::nullopt;
}

Json RealAnswerer::ask_service(const Json& question) {
    if (setup_.offline)
        return stop_with("--answers live needs the network: leave --offline out, or use --answers recorded");
    if (paid_ >= setup_.max_calls) {
        return stop_with(fmt::format(
            "the run stopped at --max-calls {}: run it again to go on from the recorded answers", setup_.max_calls));
    }
    Json reply = live_.exchange(question, true);
    // A missing client, a refused key or a spent quota costs nothing. Any other failure may have.
    paid_ += member(reply, "fatal") == true ? 0 : 1;
    return reply;
}

Json RealAnswerer::ask_own_model(Json question) {
    question.update({{"offline", setup_.offline}, {"folder", setup_.folder.string()}});
    return live_.exchange(question);
}

Json RealAnswerer::ask_models(Json request, const fs::path& vocabulary) {
    request.update({{"offline", setup_.offline}, {"megapixels", setup_.largest_picture.value}});
    if (!vocabulary.empty()) request["vocabulary"] = vocabulary.string();
    return models_.exchange(request);
}

bool RealAnswerer::can_give(const std::string& call, const std::string& label, const fs::path& vocabulary) {
    const std::scoped_lock lock(mutex_);
    if (setup_.who != "stand-in" || obstacles_.contains(call)) return true;
    const Json reply = ask_models({{"op", "knows"}, {"call", call}, {"labels", Json::array({label})}}, vocabulary);
    if (reply.contains("model")) model_names_[call] = text_member(reply, "model");
    if (member(reply, "fatal") == true) obstacles_[call] = text_member(reply, "error");
    return member(reply, "known") != Json::array({false});
}

std::vector<std::string> RealAnswerer::continue_texts(const std::vector<std::string>& openings, std::uint64_t seed) {
    const std::scoped_lock lock(mutex_);
    const auto request_for = [&](const std::string& opening) {
        return RealRequest{"mlassay.continue_text", sha256(opening), opening, {{"seed", seed}}};
    };
    std::vector<std::string> texts;
    texts.reserve(openings.size());
    for (const std::string& opening : openings) {
        const Json text = member(known_.find(request_for(opening)).value_or(Json()), "text");
        texts.push_back(text.is_string() ? text.get<std::string>() : "");
    }
    if (setup_.who == "recorded" || !has(texts, "")) return texts;
    const Json reply = ask_models({{"op", "continue"}, {"openings", openings}, {"seed", seed}}, {});
    if (reply.contains("error")) note("texts with entities came from templates: " + text_member(reply, "error"));
    const auto written = member_or(reply, "texts", std::vector<std::string>{});
    for (std::size_t i = 0; i < std::min(written.size(), texts.size()); ++i) {
        if (!texts[i].empty()) continue;
        texts[i] = written[i];
        keep(request_for(openings[i]), {{"text", texts[i]}});
    }
    return texts;
}

void RealAnswerer::note_unusable(const RealRequest& request, const std::string& reason) {
    const std::scoped_lock lock(mutex_);
    note(fmt::format("the answer of {} for sha256 {} is left out: {}", request.call, request.sha256, reason));
}

void RealAnswerer::note_unmeasurable(const RealRequest& request, const std::string& reason) {
    const std::scoped_lock lock(mutex_);
    note(fmt::format("{} was not asked: {}", request.call, reason));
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
    for (const auto& [call, model] : model_names_)
        all.push_back(fmt::format("{} was answered by a stand-in: {}", call, model));
    if (setup_.who == "live") all.push_back(fmt::format("the run made {}", count_of(paid_, "paid call")));
    return all;
}

void RealAnswerer::note(const std::string& text) {
    if (!has(notes_, text)) notes_.push_back(text);
}

}  // namespace mlassay
