cpu: EPYC 9354
driver: [550.90, "560"]
vbios: 96.00.74.00.01
mig: off
max_temperature: 85 °C
burn_in: 48 hours
max_age: 2w
rates: {benchmark: stream, host_cores: all, duration: 1s, at_least: 80%}
