#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"

namespace mlassay {

/// How a part of a variable's value is kept from getting out.
enum class Secrecy : std::uint8_t {
    /// It may be a secret, or the name of a model or a bucket. The program gets it, and so does a service that the
    /// program sends it to. All else that the program says is cleared of it.
    possible,
    /// A secret that the program may take apart, such as a PEM key. The program gets it, and nobody else does.
    held,
    /// The program gets a decoy in its place.
    replaced,
};

struct SecretPart {
    std::string_view text;  // within the value
    Secrecy secrecy;
    bool is_password = false;    // then even its punctuation is secret
    bool is_credential = false;  // by its name, which says more than "key"
};

/// Parts may overlap. A relative path in a value starts from `folder`.
std::vector<SecretPart> secret_parts(std::string_view name, std::string_view value, const fs::path& folder);

/// What is surely a key or a password in a file of any format. Settings also have keys that are columns or models.
std::set<std::string_view> keys_in_settings(const fs::path& file, std::string_view text);

/// Whether it has more letters and digits in a row than names and words have.
bool has_long_run(std::string_view text);

/// A text of the same length and form, which is the same for every secret of that form.
std::string decoy_for(const SecretPart& part);

/// The JSON or the PEM key that this is the Base64 of, or nothing.
std::string encoded_document(std::string_view text);

}  // namespace mlassay
