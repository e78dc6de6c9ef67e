# cmake -DBINARY=file -P BundleRpath.cmake: makes it look for libraries beside itself, and nowhere in the checkout.
file(RPATH_SET FILE "${BINARY}" NEW_RPATH "$ORIGIN/../lib/stateguard")
