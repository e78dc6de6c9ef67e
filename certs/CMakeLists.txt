stateguard_library(stateguard_certs FOLDERS . PUBLIC OpenSSL::Crypto)
