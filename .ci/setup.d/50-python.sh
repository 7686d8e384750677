# For the tests of policies that are programs, and of the manual's pandas code.
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends python3 python3-pandas
