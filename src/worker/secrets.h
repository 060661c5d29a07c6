#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"
#include "worker/mirror_plan.h"
#include "worker/secret_parts.h"

namespace mlassay {

/// The secrets of the environment and of `.env` files. The tested program gets decoys for them, and whatever it says
/// passes through `hide`, in case it came by the real ones.
class Secrets {
public:
    using Variables = std::map<std::string, std::string>;

    Secrets() = default;
    /// Takes in the variables, and the `.env` files of the folders around `root`.
    Secrets(const Variables& environment, fs::path root);

    /// The variables that hold a secret, with decoys in them.
    [[nodiscard]] const Variables& decoys() const { return decoys_; }

    /// Takes in the plan's `.env` files, and has the mirror hold decoys in them.
    void disguise_files(MirrorPlan& plan);

    /// What each `.env` file that holds a secret reads as with decoys, by its real path.
    [[nodiscard]] const std::map<fs::path, std::string>& disguised_files() const { return files_; }

    /// Takes in the keys and passwords of any other file that the program has read. They get no decoys.
    void take_in_settings(const fs::path& file);

    /// What the project's source or paths spell out is no secret, unless it is plainly a key.
    void read_source(const MirrorPlan& project);
    void read_source(std::string_view text);

    /// The real values of the variables that have decoys and that the source names.
    [[nodiscard]] Variables asked_for() const;

    /// Puts its decoy, or else `${NAME}`, in place of each secret from `least` up, also where its end is cut off.
    [[nodiscard]] std::string hide(std::string text, Secrecy least = Secrecy::possible) const;
    void hide_in(Json& message, Secrecy least = Secrecy::possible) const;
    /// For what goes back to the program, such as a value that one of its annotations listed.
    void restore_in(Json& message) const;

private:
    struct Secret {
        std::string text;
        std::string mark;
        Secrecy secrecy;
        std::size_t telling_length;  // of its start, which gives it away even without the rest
    };

    struct Original {
        std::string value;
        bool is_asked_for = false;
    };

    /// Gives the value with decoys in it.
    std::string take_in(std::string_view name, std::string_view value);
    /// Whether it holds a secret with a decoy.
    bool take_in_file(const fs::path& file);
    void remember(std::string_view name, const SecretPart& part);

    fs::path root_;
    Variables decoys_;
    std::map<fs::path, std::string> files_;
    std::multimap<std::string, Original> originals_;  // of the environment first
    std::vector<Secret> secrets_;                     // the longest first
};

/// Of this process.
Secrets::Variables environment_variables();

}  // namespace mlassay
