#include "media/speech.h"

#include <array>
#include <cstdlib>

#include "base/error.h"
#include "base/text.h"
#include "media/audio_encoding.h"
#include "media/tool.h"
#include "media/wording.h"

namespace mlassay {
namespace {

constexpr int kUsualRate = 16'000;
// What Google accepts.
constexpr int kLowestSpeechRate = 8000;
constexpr int kHighestSpeechRate = 48'000;
constexpr std::array kVoices{"m3", "f3", "m1", "f2", "m2", "f4", "m7"};

/// Records sounds in the form that a wish asks for, in a folder of its own.
class Studio {
public:
    Studio(Workshop& shop, const Wish& wish) : shop_(shop), wish_(wish) {
        std::string name = fs::absolute(shop.settings().scratch / "studio-XXXXXX").string();
        std::error_code reported_below;
        fs::create_directories(shop.settings().scratch, reported_below);
        if (mkdtemp(name.data()) == nullptr) throw system_failure("make " + name);
        folder_ = name;
    }
    Studio(const Studio&) = delete;
    Studio& operator=(const Studio&) = delete;
    ~Studio() { remove_tree(folder_); }

    /// The user's file itself where it has the right form, so that its recorded answer is found.
    [[nodiscard]] std::optional<Sample> adapt(const Sample& sample) const {
        const std::string bytes = read_file(sample.file).value_or("");
        if (is_encoded_as(bytes, wish_.encoding, static_cast<std::uint32_t>(wish_.rate))) return sample;
        if (const std::optional<Sound> sound = bytes.starts_with("RIFF") ? decode_wav(bytes) : std::nullopt)
            return save(sample, *sound);
        shop_.note("sounds for " + wish_.encoding,
                   fmt::format("Sounds such as {} were left out, since they are not the {} that the call declares. "
                               "Save them as 16-bit WAV, which is converted.",
                               sample.name, wish_.encoding));
        return std::nullopt;
    }

    [[nodiscard]] Sample say(const std::string& text, std::size_t turn, Random& random) const {
        const std::optional<fs::path> espeak = find_tool("espeak-ng");
        if (!espeak) throw Error("espeak-ng is missing. Install it, or give recordings with --media");
        const std::string voice = fmt::format("{}+{}", accent(turn), kVoices.at(turn % kVoices.size()));
        const std::string speed = std::to_string(random.between(120, 165));
        const std::string pitch = std::to_string(random.between(40, 60));
        // In a file, where it can't be taken for an option. Double brackets would start phonemes.
        write_file(folder_ / "text", replace_all(text, "[", " "));
        const fs::path output = folder_ / "said.wav";
        const std::string wav =
            run_tool({*espeak, "-v", voice, "-s", speed, "-p", pitch, "-b", "1", "-f", folder_ / "text", "-w", output},
                     output, shop_.settings().cancellation);
        std::optional<Sound> sound = decode_wav(wav);
        if (!sound) throw Error("espeak-ng wrote no 16-bit sound");
        // Recognisers miss a word that starts at once.
        sound->samples.insert(sound->samples.begin(), sound->rate / 4, 0);
        const std::string name =
            fmt::format("\"{}\" by {} at {} words a minute", abbreviate(printable(text), 30), voice, speed);
        return save({.medium = Medium::sound, .label = text, .text = text, .name = name, .source = "espeak-ng"},
                    *sound);
    }

    [[nodiscard]] Sample silence() const {
        return save({.medium = Medium::sound, .name = "silence", .source = "made"},
                    {kUsualRate, std::vector<std::int16_t>(kUsualRate)});
    }

private:
    /// Without the region, for which espeak-ng mostly has no voice, or one that ignores the variants.
    [[nodiscard]] std::string accent(std::size_t turn) const {
        const std::vector<std::string> parts = split_words(plain_words(wish_.language));
        if (parts.empty() || parts[0] == "en") return turn % 3 == 2 ? "en" : "en-us";
        return parts[0] == "zh" ? "cmn" : parts[0];
    }

    [[nodiscard]] Sample save(Sample sample, const Sound& sound) const {
        const int rate = wish_.rate == 0 ? kUsualRate : wish_.rate;
        if (rate < kLowestSpeechRate || rate > kHighestSpeechRate)
            throw Error("the call declares {} Hz. Declare a rate from 8000 to 48000", rate);
        const std::string bytes = encode_sound(sound.resampled(static_cast<std::uint32_t>(rate)), wish_.encoding,
                                               folder_, shop_.settings().cancellation);
        return shop_.with_file(std::move(sample), bytes, extension_of(wish_.encoding));
    }

    Workshop& shop_;
    const Wish& wish_;
    fs::path folder_;
};

const std::string& words_in(const Sample& sound) { return sound.text.empty() ? sound.label : sound.text; }

/// The user's sounds whose words suit, then `texts` in turn.
void gather_speech(Workshop& shop, const Wish& wish, const std::function<bool(const std::string& words)>& suits,
                   const std::vector<std::string>& texts, bool with_silence, Basket& basket) {
    const Studio studio(shop, wish);
    const auto noting_failure = [&](const auto& work) {
        try {
            work();
        } catch (const Error& error) {
            shop.note(error.what(), fmt::format("Speech could not be made: {}.", error.what()));
        }
    };
    for (const Sample& sound :
         shop.from_user(Medium::sound, "speech", [](const std::string& /*label*/) { return true; })) {
        if (basket.is_full() || !suits(plain_words(words_in(sound)))) continue;
        noting_failure([&] {
            if (const std::optional<Sample> adapted = studio.adapt(sound)) basket.add(*adapted);
        });
    }
    noting_failure([&] {
        if (with_silence && !basket.is_full()) basket.add(studio.silence());
        Random random = shop.random(wish.subject);
        const std::size_t most_turns = texts.empty() ? 0 : 2 * basket.room();
        for (std::size_t turn = 0; turn < most_turns && !basket.is_full(); ++turn) {
            shop.throw_if_cancelled();
            basket.add(studio.say(texts[turn % texts.size()], turn, random));
        }
    });
}

}  // namespace

void find_speech(Workshop& shop, const Wish& wish, Basket& basket) {
    const std::string wanted = plain_words(wish.subject);
    if (wanted.empty()) return;
    gather_speech(shop, wish, [&](const std::string& words) { return words == wanted; }, {wish.subject}, false, basket);
}

void find_other_speech(Workshop& shop, const Wish& like, const std::vector<std::string>& subjects, Basket& basket) {
    std::vector<std::string> avoid;
    std::ranges::transform(subjects, std::back_inserter(avoid), plain_words);
    const auto is_other = [&](const std::string& words) { return !mentions_any(words, avoid); };
    gather_speech(shop, like, is_other, phrases("plain_sentences", avoid), true, basket);
}

}  // namespace mlassay
