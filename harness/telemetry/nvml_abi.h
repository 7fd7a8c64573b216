// The part of NVML's binary interface that gpuvet uses, since not every toolkit ships nvml.h. It
// agrees with the header of NVML 13.2, whose names are in the comments.
#pragma once

typedef struct NvmlDevice *DeviceHandle;
typedef struct NvmlEvents *Events;
typedef unsigned long long Wide;

enum { MODE_EXCLUSIVE_PROCESS = 3 };                                       // nvmlComputeMode_t
enum { INSUFFICIENT_SIZE = 7, FUNCTION_NOT_FOUND = 13, GPU_IS_LOST = 15 }; // nvmlReturn_t
enum { CLOCK_SM = 1, CLOCK_MEMORY = 2 };                                   // nvmlClockType_t
enum { CORRECTED, UNCORRECTED };                                           // nvmlMemoryErrorType_t
enum { SINCE_DRIVER_START, LIFETIME };                                     // nvmlEccCounterType_t
enum { TEMPERATURE_GPU };          // nvmlTemperatureSensors_t
enum { THRESHOLD_MEMORY_MAX = 2 }; // nvmlTemperatureThresholds_t
enum { EVENT_XID = 8 };            // nvmlEventTypeXidCriticalError
enum { MOST_NVLINKS = 36 };        // twice NVML_NVLINK_MAX_LINKS, for later cards

// nvmlClocksEventReason*
enum {
    REASON_POWER_CAP = 0x4,
    REASON_HARDWARE = 0x8,
    REASON_HEAT = 0x20,
    REASON_CRITICAL_HEAT = 0x40,
    REASON_POWER_BRAKE = 0x80,
};

// nvmlEventData_t
typedef struct {
    DeviceHandle handle;
    Wide type, data;
    unsigned instances[2];
} Event;

// nvmlTemperature_v1_t
typedef struct {
    unsigned version;
    int sensor, celsius;
} Temperature;
enum { TEMPERATURE_VERSION = sizeof(Temperature) | 1U << 24 };

// nvmlMemory_t
typedef struct {
    Wide total, free, used;
} MemoryInfo;

// nvmlFieldValue_t. For a field of NVLink, `scope` is the number of a link.
typedef struct {
    unsigned field, scope;
    long long timestamp, latency;
    int type, status;
    union {
        double real;
        unsigned narrow;
        Wide wide;
        long long signed_wide;
        int signed_narrow;
    } value;
} FieldValue;

// nvmlValueType_t
enum {
    TYPE_DOUBLE,
    TYPE_UNSIGNED,
    TYPE_UNSIGNED_LONG,
    TYPE_UNSIGNED_LONG_LONG,
    TYPE_LONG_LONG,
    TYPE_INT,
};

// NVML_FI_DEV_*
enum {
    FIELD_RETIRED_SINGLE_BIT = 29,
    FIELD_RETIRED_DOUBLE_BIT = 30,
    FIELD_RETIRED_PENDING = 31,
    FIELD_MEMORY_TEMPERATURE = 82,
    FIELD_DL_REPLAY = 161,
    FIELD_DL_RECOVERY = 162,
    FIELD_DL_CRC = 163,
    FIELD_LINK_MBS = 164,
    FIELD_RECEIVE_ERRORS = 208, // from Blackwell on, this and the next replace the three FIELD_DL_*
    FIELD_RECOVERY_EVENTS = 215,
    FIELD_RECOVERY_ACTION = 230,
};
